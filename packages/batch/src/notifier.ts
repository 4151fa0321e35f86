/** A condition variable for one waiter, which resumes in a later microtask and never inside `notify`. */
export class Notifier {
  #resolve: (() => void) | undefined;

  wait(): Promise<void> {
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  notify(): void {
    this.#resolve?.();
    this.#resolve = undefined;
  }
}
