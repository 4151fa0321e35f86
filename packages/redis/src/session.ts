import type { Connection, Master, Server } from "./clients/server.ts";
import { VERSION } from "./constants.ts";
import { UPDATE_LEDGER } from "./declared/script.ts";
import type { RecordUpdate } from "./learned/record.ts";
import { LIST_SCOPES, LOAD_RECORDS, UPDATE_RECORD } from "./learned/scripts.ts";
import { isHash } from "./learned/snapshot.ts";
import { PROBE_WRITE } from "./lua.ts";

export interface SessionOptions {
  readonly prefix: string;
  readonly timeout: number;
}

/** How often records are reloaded without pub/sub. Leases are renewed at the same rate. */
const POLL_INTERVAL = 500;
/**
 * `timeout` is counted in this many timer ticks. A stall of the event loop, however long, counts as one tick, so that
 * it is not mistaken for a slow server.
 */
const TIMEOUT_TICKS = 20;

/**
 * One period of connectivity to the server, which ends at its first failure. It has dedicated connections, so that it
 * never waits behind the user's commands and can disconnect from an unresponsive server.
 */
export class Session {
  /** Resolves with the reason when the session ends. */
  readonly ended: Promise<unknown>;

  readonly #server: Server;
  readonly #namespace: string;
  readonly #timeout: number;
  readonly #onSnapshot: (snapshot: unknown) => void;
  readonly #controller = new AbortController();
  #channel = "";
  #commands: Connection | undefined;
  /** Under RESP2 a subscribed connection can run no other commands. */
  #subscriber: Connection | undefined;
  #pollTimer: NodeJS.Timeout | undefined;

  /** `onSnapshot` receives unvalidated snapshots: one of each active record, and then one after each change. */
  constructor(server: Server, { prefix, timeout }: SessionOptions, onSnapshot: (snapshot: unknown) => void) {
    this.#server = server;
    this.#namespace = `${(server.keyPrefix as string | Buffer | undefined)?.toString() ?? ""}${prefix}${VERSION}:`;
    this.#timeout = timeout;
    this.#onSnapshot = onSnapshot;
    const { signal } = this.#controller;
    this.ended = new Promise((resolve) => signal.addEventListener("abort", () => resolve(signal.reason)));
  }

  open(): Promise<void> {
    return this.#runWithTimeout(async () => {
      const { signal } = this.#controller;
      const master = await this.#server.locate(this.#indexKey, signal);
      signal.throwIfAborted();
      // Channels, unlike keys, are common to all of a server's databases.
      this.#channel = `${this.#namespace}reports:${master.database}`;
      this.#commands = master.createConnection((error) => this.end(error));
      // Subscribing comes first, so that no change is missed between the load and the first message.
      await Promise.all([this.#commands.connect(), this.#subscribe(master)]);
      await this.#loadRecords();
    });
  }

  /** Writes updates by scope hash. Resolves with whether any of them replaced corrupt data. */
  updateRecords(member: string, updates: (readonly [hash: string, update: RecordUpdate])[]): Promise<boolean> {
    return this.#runWithTimeout(async () => {
      const writes = updates.map(async ([hash, { lease, pause, rate, ratedAgo }]) => {
        const keys = [this.#getRecordKey(hash), this.#indexKey];
        const args = [this.#channel, member, lease, pause, rate, ratedAgo].map(String);
        const [wasCorrupt, wasPublished] = (await this.#commands!.evaluate(UPDATE_RECORD, keys, args)) as number[];
        if (!wasPublished) this.#startPolling();
        return wasCorrupt;
      });
      return (await Promise.all(writes)).some(Boolean);
    });
  }

  updateLedger(hash: string, message: string): Promise<unknown> {
    const key = `${this.#namespace}limit:${hash}`;
    return this.#runWithTimeout(() => this.#commands!.evaluate(UPDATE_LEDGER, [key], [message]));
  }

  probeWrite(): Promise<unknown> {
    return this.#runWithTimeout(() => this.#commands!.evaluate(PROBE_WRITE, [`${this.#namespace}probe`], []));
  }

  end(reason?: unknown): void {
    if (this.#controller.signal.aborted) return;
    this.#controller.abort(reason);
    clearTimeout(this.#pollTimer);
    // Deferred, because a client goes on using its socket after it emits an event.
    queueMicrotask(() => {
      this.#commands?.close();
      this.#subscriber?.close();
    });
  }

  get #indexKey(): string {
    return `${this.#namespace}scopes`;
  }

  #getRecordKey(hash: string): string {
    return `${this.#namespace}scope:${hash}`;
  }

  async #subscribe(master: Master): Promise<void> {
    const subscriber = master.createConnection((error) => this.#subscriber && this.end(error));
    this.#subscriber = subscriber;
    await subscriber.connect();
    await subscriber.subscribe(this.#channel, this.#onSnapshot).catch(() => {
      this.#subscriber = undefined;
      subscriber.close();
      this.#startPolling();
    });
  }

  /** Replaces pub/sub where the server denies it, as Redis does by default for a new ACL user. */
  #startPolling(): void {
    const poll = () =>
      void this.#runWithTimeout(() => this.#loadRecords()).then(
        () => this.#pollTimer!.refresh(),
        () => {}, // The session has ended, which `ended` reports.
      );
    this.#pollTimer ??= setTimeout(poll, POLL_INTERVAL).unref();
  }

  async #loadRecords(): Promise<void> {
    const hashes = (await this.#commands!.evaluate(LIST_SCOPES, [this.#indexKey], [])) as unknown[];
    const keys = hashes.filter(isHash).map((hash) => this.#getRecordKey(hash));
    const snapshots = keys.length ? ((await this.#commands!.evaluate(LOAD_RECORDS, keys, [])) as unknown[]) : [];
    for (const snapshot of snapshots) this.#onSnapshot(snapshot);
    // A corrupt index is reported as an invalid snapshot.
    if (keys.length < hashes.length) this.#onSnapshot(undefined);
  }

  /** Ends the session if `operation` fails or times out, and rejects if the session ends. */
  #runWithTimeout<Result>(operation: () => Promise<Result>): Promise<Result> {
    const { signal } = this.#controller;
    if (signal.aborted) return Promise.reject(signal.reason);
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const onEnd = () => reject(signal.reason);
    let tickCount = 0;
    const timer = setInterval(() => {
      if (++tickCount === TIMEOUT_TICKS) this.end(new Error(`No response within timeout (${this.#timeout} ms)`));
    }, this.#timeout / TIMEOUT_TICKS);
    signal.addEventListener("abort", onEnd);
    operation().then(resolve, (error: unknown) => this.end(error));
    return promise.finally(() => {
      clearInterval(timer);
      signal.removeEventListener("abort", onEnd);
    });
  }
}
