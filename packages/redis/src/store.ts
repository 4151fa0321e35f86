import { exponential, type Limit, type Store, sequence } from "@backoff-fetch/core";
import type { SharedLimiter, SharedState } from "@backoff-fetch/core/adapter";
import { LRUCache } from "lru-cache";
import { MAX_SCOPES } from "./constants.ts";
import { GrantLimiter, type LedgerClient } from "./declared/limiter.ts";
import type { LedgerReply } from "./declared/protocol.ts";
import { createMemberId } from "./ids.ts";
import { RecordCache } from "./learned/cache.ts";
import type { ScopeRecord } from "./learned/record.ts";
import { parseSnapshot } from "./learned/snapshot.ts";
import type { Session } from "./session.ts";

export interface RedisStore extends Store {
  /** Flushes pending writes, releases this process's share of every limit and disconnects. Your client stays open. */
  close(): Promise<void>;
}

type SessionFactory = (onSnapshot: (snapshot: unknown) => void) => Session;

const RECONNECT_BACKOFF = { baseDelay: 50, maxDelay: 2000 };
/** Corrupt data counts as a failure for at least this long, so that a stream of it causes one event. */
const MIN_CORRUPTION_DURATION = 2000;

/** Serves reads from a local cache of the server's records, and synchronizes the two in the background. */
export class CachingStore implements RedisStore {
  readonly #member = createMemberId();
  readonly #cache = new RecordCache();
  /** The records with unsent changes. Writes are not queued, so an outage of any length builds no backlog. */
  readonly #dirtyRecords = new LRUCache<string, ScopeRecord>({ max: MAX_SCOPES });
  readonly #reconnectDelays = sequence(exponential(RECONNECT_BACKOFF));
  readonly #createSession: SessionFactory;
  readonly #ledgerClient: LedgerClient = {
    getSession: () => (this.#isConnected ? this.#session : undefined),
    updateLedger: async (hash, message) => {
      const reply = JSON.parse(String(await this.#session!.updateLedger(hash, JSON.stringify(message)))) as LedgerReply;
      this.#trackCorruption(reply.wasCorrupt);
      return reply;
    },
    activeLimiters: new Set(),
  };
  #session: Session | undefined;
  #isConnected = false;
  #reconnectTimer: NodeJS.Timeout | undefined;
  #flushing: Promise<void> | undefined;
  #closing: Promise<void> | undefined;
  #outageError: Error | undefined;
  #corruption: { error: Error; lastSeenAt: number } | undefined;

  constructor(createSession: SessionFactory) {
    this.#createSession = createSession;
  }

  get failure(): Error | undefined {
    return this.#closing ? undefined : (this.#outageError ?? this.#corruption?.error);
  }

  get isEmpty(): boolean {
    return this.#cache.isEmpty;
  }

  read(scope: string): SharedState | undefined {
    if (this.isEmpty) return undefined;
    const now = performance.now();
    return this.#cache.findRecord(this.#cache.getHash(scope), now)?.getState(now, !this.#isConnected);
  }

  pause(scope: string, ms: number): void {
    this.#updateRecord(scope, (record, now) => record.extendPause(ms, now));
  }

  publish(scope: string, rate: number): void {
    this.#updateRecord(scope, (record, now) => record.setRate(rate, now));
  }

  renewLease(scope: string, ms: number): void {
    this.#updateRecord(scope, (record, now) => record.renewLease(ms, now));
  }

  share(name: string, limits: readonly Limit[], wake: () => void): SharedLimiter {
    return new GrantLimiter(this.#ledgerClient, name, limits, wake);
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#shutDown());
  }

  /** Resolves when the cache is current or the attempt has failed. A failed attempt is retried in the background. */
  async connect(): Promise<void> {
    try {
      const session = (this.#session = this.#createSession((snapshot) => this.#applySnapshot(snapshot)));
      await session.open();
      for (const record of this.#cache.listOwnRecords(performance.now())) {
        record.markAllUnsent();
        this.#dirtyRecords.set(record.hash, record);
      }
      // A server that responds but rejects writes has not recovered.
      if (this.#outageError) await session.probeWrite();
      if (this.#dirtyRecords.size) await this.#writeDirtyRecords(session);
      this.#isConnected = true;
      this.#outageError = undefined;
      this.#reconnectDelays.reset();
      void session.ended.then((reason) => this.#handleDisconnect(reason));
      this.#scheduleFlush();
    } catch (error) {
      this.#handleDisconnect(error);
    }
  }

  #handleDisconnect(reason: unknown): void {
    this.#isConnected = false;
    if (this.#closing) return;
    // The client's error is not attached as a cause: it may contain the arguments of AUTH.
    const { message, code } = Object(reason) as { message?: string; code?: string };
    this.#outageError ??= new Error(`The Redis store is unavailable: ${message || code}`);
    this.#reconnectTimer = setTimeout(() => void this.connect(), this.#reconnectDelays.next()).unref();
  }

  #updateRecord(scope: string, update: (record: ScopeRecord, now: number) => boolean): void {
    const record = !this.#closing && this.#cache.updateRecord(this.#cache.getHash(scope), update);
    if (!record) return;
    record.hasOwnWrites = true;
    this.#dirtyRecords.set(record.hash, record);
    this.#scheduleFlush();
  }

  #scheduleFlush(): void {
    if (this.#isConnected && this.#dirtyRecords.size) this.#flushing ??= this.#flush(this.#session!);
  }

  /** One batch is in flight at a time, so that a burst of changes to a record is coalesced into one write. */
  async #flush(session: Session): Promise<void> {
    try {
      await Promise.resolve();
      while (this.#dirtyRecords.size) await this.#writeDirtyRecords(session);
    } catch {
      // The session has ended, and the next one resends everything.
    }
    this.#flushing = undefined;
  }

  async #writeDirtyRecords(session: Session): Promise<void> {
    const now = performance.now();
    const records = [...this.#dirtyRecords.values()].filter((record) => record.expiresAt > now);
    this.#dirtyRecords.clear();
    const updates = records.map((record) => [record.hash, record.takeUpdate(now)] as const);
    if (await session.updateRecords(this.#member, updates)) this.#trackCorruption(true);
  }

  #applySnapshot(text: unknown): void {
    if (this.#closing) return;
    const snapshot = parseSnapshot(text);
    if (snapshot) {
      this.#cache.updateRecord(snapshot.scope, (record, now) => record.mergeSnapshot(snapshot, this.#member, now));
    }
    this.#trackCorruption(!snapshot);
  }

  #trackCorruption(isCorrupt: boolean): void {
    const now = performance.now();
    if (isCorrupt) {
      const error = this.#corruption?.error ?? new Error("The Redis store has corrupt data under its prefix");
      this.#corruption = { error, lastSeenAt: now };
    } else if (this.#corruption && now - this.#corruption.lastSeenAt > MIN_CORRUPTION_DURATION) {
      this.#corruption = undefined;
    }
  }

  async #shutDown(): Promise<void> {
    clearTimeout(this.#reconnectTimer);
    const now = performance.now();
    for (const record of this.#cache.listOwnRecords(now)) {
      if (record.releaseLease(now)) this.#dirtyRecords.set(record.hash, record);
    }
    this.#cache.clear();
    this.#scheduleFlush();
    await Promise.all([this.#flushing, ...[...this.#ledgerClient.activeLimiters].map((limiter) => limiter.close())]);
    this.#isConnected = false;
    this.#session?.end();
  }
}
