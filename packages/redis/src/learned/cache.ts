import { LRUCache } from "lru-cache";
import { MAX_SCOPES } from "../constants.ts";
import { hashName } from "../ids.ts";
import { ScopeRecord } from "./record.ts";

/** This process's copies of the server's records, by scope hash. */
export class RecordCache {
  readonly #records = new LRUCache<string, ScopeRecord>({ max: MAX_SCOPES });
  readonly #hashes = new LRUCache<string, string>({ max: MAX_SCOPES, memoMethod: hashName });
  /** When the last record expires. Undefined once it has, so that healthy calls need not read the clock. */
  #expiresAt: number | undefined;

  get isEmpty(): boolean {
    if (this.#expiresAt !== undefined && performance.now() >= this.#expiresAt) this.clear();
    return this.#expiresAt === undefined;
  }

  getHash(scope: string): string {
    return this.#hashes.memo(scope);
  }

  findRecord(hash: string, now: number): ScopeRecord | undefined {
    const record = this.#records.get(hash);
    return record && record.expiresAt > now ? record : undefined;
  }

  /** Applies `update` to a record, which is created if it is missing. Returns the record if `update` returns true. */
  updateRecord(hash: string, update: (record: ScopeRecord, now: number) => boolean | void): ScopeRecord | undefined {
    const now = performance.now();
    const record = this.findRecord(hash, now) ?? new ScopeRecord(hash);
    const isDirty = update(record, now);
    this.#records.set(hash, record);
    this.#expiresAt = Math.max(this.#expiresAt ?? now, record.expiresAt);
    return isDirty ? record : undefined;
  }

  /** The unexpired records that this process has written to. */
  listOwnRecords(now: number): ScopeRecord[] {
    return this.#records
      .values()
      .filter((record) => record.hasOwnWrites && record.expiresAt > now)
      .toArray();
  }

  clear(): void {
    this.#records.clear();
    this.#hashes.clear();
    this.#expiresAt = undefined;
  }
}
