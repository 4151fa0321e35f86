import { type Demand, type Feedback, type Limiter, type SentAttempt, TIMER_SLACK } from "./limiter.ts";

/** The attempts that go at once to a server of which nothing is known. */
export const INITIAL_WINDOW = 50;
/** Longer than most round trips, so that a rejection can return before the window has doubled. */
const DEFAULT_DOUBLING_TIME = 120;
/** The window returns to its initial size after this long without use. */
const IDLE_TIMEOUT = 60_000;
/** A whole request, as in TCP, would overshoot a limit by as much as had been accepted. */
const GROWTH_PER_SUCCESS = 0.25;

/**
 * A cap on attempts in flight that grows with each success. A rejection returns sooner than a slow response, so the
 * cap also doubles in each `doublingTime` for which it is the bottleneck.
 */
export class SlowStart implements Limiter {
  readonly #initialWindow: number;
  readonly #doublingTime: number;
  #window: number;
  #inFlightCount = 0;
  /** When time alone admits one more attempt. */
  #growsAt = -Infinity;

  constructor(initialWindow = INITIAL_WINDOW, doublingTime = DEFAULT_DOUBLING_TIME) {
    this.#window = this.#initialWindow = initialWindow;
    this.#doublingTime = doublingTime;
  }

  getReadyTime(_: Demand, now: number): number {
    return this.#inFlightCount + 1 <= this.#window ? now : this.#growsAt;
  }

  startAttempt(_: SentAttempt, now: number): void {
    if (now > this.#growsAt + IDLE_TIMEOUT) this.#window = Math.max(this.#initialWindow, this.#inFlightCount);
    this.#window = Math.max(this.#window, ++this.#inFlightCount);
    if (this.#inFlightCount + 1 <= this.#window) return;
    // After a gap the window was not full, or the event loop was blocked and no rejection could have been read.
    if (now > this.#growsAt + TIMER_SLACK) this.#growsAt = now + this.#doublingTime;
    else if (now >= this.#growsAt) this.#growsAt += this.#doublingTime / Math.LN2 / this.#window;
  }

  endAttempt(_: SentAttempt, { kind }: Feedback): void {
    if (kind === "ok" && 2 * this.#inFlightCount >= this.#window) this.#window += GROWTH_PER_SUCCESS;
    this.release();
  }

  release(): void {
    this.#inFlightCount--;
  }
}
