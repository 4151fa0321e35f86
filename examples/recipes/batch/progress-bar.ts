import { createLogUpdate } from "log-update";

const BAR_WIDTH = 30;
/** A terminal is redrawn in place. A log file gets a new line each time. */
const DRAW_INTERVAL_MS = process.stderr.isTTY ? 100 : 10_000;

export class ProgressBar {
  // Hiding the cursor would install a SIGINT listener that ends the process.
  readonly #update = createLogUpdate(process.stderr, { showCursor: true });
  readonly #timer = setInterval(() => this.#draw(), DRAW_INTERVAL_MS).unref();
  readonly #total: number;
  #count: number;

  constructor(total: number, initialCount: number) {
    this.#total = total;
    this.#count = initialCount;
  }

  advance(): void {
    this.#count++;
  }

  /** Prints a line above the bar. */
  log(message: string): void {
    this.#update.clear();
    console.error(message);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#draw();
  }

  #draw(): void {
    const filledWidth = this.#total ? Math.floor((this.#count / this.#total) * BAR_WIDTH) : BAR_WIDTH;
    const text = `[${"#".repeat(filledWidth).padEnd(BAR_WIDTH, ".")}] ${this.#count} of ${this.#total}`;
    if (process.stderr.isTTY) this.#update(text);
    else console.error(text);
  }
}
