import type { Client, Init, AdapterResponse } from "../lib/adapters.ts";

/** Counts a client's calls from outside, and checks at each call that its `stats()` agree. */
export class StatsChecker {
  readonly #client: Client;
  #started = 0;
  #settledCount = 0;
  #mismatches = 0;

  constructor(client: Client) {
    this.#client = client;
  }

  async send(url: string, init: Init): Promise<AdapterResponse> {
    this.#started++;
    try {
      return await this.#client(url, init);
    } finally {
      this.#settledCount++;
      this.#checkStats();
    }
  }

  /** Once no call is left, returns the number of times that the stats were wrong. */
  close(): number {
    const { waiting, inFlight, settled, scopes } = this.#client.stats();
    const isIdle = [{ waiting, inFlight }, ...scopes].every((counts) => !counts.waiting && !counts.inFlight);
    return this.#mismatches + Number(!isIdle || settled !== this.#started);
  }

  /** A host may forward a call asynchronously, so the total is known only to lie between two counts. */
  #checkStats(): void {
    const { waiting, inFlight, settled } = this.#client.stats();
    const total = waiting + inFlight + settled;
    if (Math.min(waiting, inFlight) < 0 || total < this.#settledCount || total > this.#started) this.#mismatches++;
  }
}
