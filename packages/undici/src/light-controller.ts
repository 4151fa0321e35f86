type Listener = (this: unknown) => void;

/**
 * The subset of AbortController and AbortSignal that core uses. A call needs its signal before it knows whether it
 * must wait, and a real one would cost more than all the rest of a healthy call.
 */
export class LightController {
  aborted = false;
  reason: unknown;
  #listeners: Set<Listener> | undefined;

  get signal(): AbortSignal {
    return this as unknown as AbortSignal;
  }

  abort(reason: unknown): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason;
    for (const listener of this.#listeners ?? []) listener.call(this);
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  addEventListener(_type: "abort", listener: Listener): void {
    (this.#listeners ??= new Set()).add(listener);
  }

  removeEventListener(_type: "abort", listener: Listener): void {
    this.#listeners?.delete(listener);
  }
}
