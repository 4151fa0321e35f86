import type { HttpSettings } from "./options.ts";
import { type OneShot, Recording, type RecordingQuota } from "./recording.ts";
import type { BodyRecorder } from "./request.ts";

/** SDKs pass large JSON as a `Request`, whose body is a stream. */
const MAX_RECORDING_BYTES = 32 * 2 ** 20;
/** The most that a client retains of one-shot bodies, beyond the `UNCOUNTED_BYTES` of each call. */
const MAX_CLIENT_BYTES = 256 * 2 ** 20;
const UNCOUNTED_BYTES = 2 ** 20;

/** A client's memory for recordings, so that many concurrent uploads do not each retain the maximum. */
export class BufferQuota {
  freeBytes = MAX_CLIENT_BYTES;
}

/** Records one call's bodies: within `maxBuffer` if the user has set it, and otherwise within the client's quota. */
export class QuotaRecorder implements BodyRecorder, RecordingQuota {
  readonly #quota: BufferQuota;
  readonly #settings: HttpSettings;
  #reservedBytes = 0;
  #isClosed = false;

  constructor(quota: BufferQuota, settings: HttpSettings) {
    this.#quota = quota;
    this.#settings = settings;
  }

  record(body: OneShot): Recording {
    const { maxBuffer, isMaxBufferSet } = this.#settings;
    return isMaxBufferSet ? new Recording(body, maxBuffer) : new Recording(body, MAX_RECORDING_BYTES, this);
  }

  reserve(totalBytes: number): boolean {
    const extraBytes = totalBytes - UNCOUNTED_BYTES - this.#reservedBytes;
    if (extraBytes <= 0) return true;
    if (this.#isClosed || extraBytes > this.#quota.freeBytes) return false;
    this.#quota.freeBytes -= extraBytes;
    this.#reservedBytes += extraBytes;
    return true;
  }

  release(): void {
    this.#quota.freeBytes += this.#reservedBytes;
    this.#reservedBytes = 0;
  }

  close(): void {
    this.release();
    this.#isClosed = true;
  }
}
