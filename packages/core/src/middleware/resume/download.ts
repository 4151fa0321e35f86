import { type HeaderRecord, type HeaderSource, normalizeHeaders } from "../../http/headers.ts";
import { parseDate } from "../../http/time-values.ts";
import type { HttpResponse } from "../../http/transport.ts";

/** `Last-Modified` is a strong validator only at this age, or two versions could share it (RFC 9110, 8.8.2.2). */
const MIN_VALIDATOR_AGE_MS = 60_000;

/** What the head of a response says about its part of the file. */
interface Part {
  readonly status: number;
  readonly headers: HeaderRecord;
  /** Set for a 206 with a valid `Content-Range`. `end` is exclusive. */
  readonly range: { start: number; end: number; total: string } | undefined;
  /** The length of the whole file, as the server wrote it. */
  readonly total: string | undefined;
  /** Empty for `identity`. */
  readonly encoding: string;
}

function parseContentRange(headers: HeaderRecord): Part["range"] {
  const [, first, last, total] =
    /^bytes[ =]*(\d+) *- *(\d+) *\/ *(\d+|\*)$/i.exec(headers["content-range"] ?? "") ?? [];
  const [start, end] = [Number(first), Number(last) + 1];
  // A range that contradicts itself or `Content-Length` does not locate its bytes.
  const isValid =
    start < end && !(end > Number(total)) && (Number(headers["content-length"]) || end - start) === end - start;
  return total && isValid ? { start, end, total } : undefined;
}

function parsePart(response: HttpResponse): Part {
  const { status } = response;
  const headers = normalizeHeaders(response.headers);
  const range = status === 206 ? parseContentRange(headers) : undefined;
  const encoding = headers["content-encoding"]?.toLowerCase().replace(/^identity$/, "") ?? "";
  return { status, headers, range, encoding, total: range ? range.total : headers["content-length"] };
}

/** The header that distinguishes versions of the file, if there is a strong one (RFC 9110, 13.1.5). */
function getValidator(headers: HeaderRecord): "etag" | "last-modified" | undefined {
  if (headers.etag) return /^w\//i.test(headers.etag) ? undefined : "etag";
  const age = parseDate(headers.date ?? "") - parseDate(headers["last-modified"] ?? "");
  return age >= MIN_VALIDATOR_AGE_MS ? "last-modified" : undefined;
}

/** Joins the responses of one interrupted download, so that it yields the bytes of exactly one version or fails. */
export class Download {
  deliveredBytes = 0;

  readonly #callerRange: HeaderRecord;
  readonly #first: Part;
  readonly #validator: "etag" | "last-modified" | undefined;
  /** The offsets in the file at which the download starts and ends. They span a part, if the caller asked for one. */
  readonly #start: number;
  readonly #end: number | undefined;
  readonly #maxPrefixSize: number;
  #canUseRange: boolean;
  #progressMark = 0;
  /** The start of what was delivered, to compare with a response that repeats it. */
  #prefix: Uint8Array[] = [];
  #prefixSize = 0;
  #expectedBytes: Uint8Array = new Uint8Array();
  // Positions in the current response, counted as `deliveredBytes` is.
  #position = 0;
  /** Bytes past it are outside the caller's range. */
  #stopPosition = Infinity;
  /** If the response ends before it, bytes are missing. */
  #minEndPosition = 0;
  /** If the response continues past it, it contradicts its headers. */
  #maxEndPosition = Infinity;

  constructor(requestHeaders: HeaderSource | undefined, response: HttpResponse, maxPrefixSize: number) {
    const { range, "if-range": ifRange } = normalizeHeaders(requestHeaders);
    const first = (this.#first = parsePart(response));
    this.#callerRange = { range, "if-range": ifRange };
    this.#validator = getValidator(first.headers);
    this.#start = first.range?.start ?? 0;
    this.#end = first.range?.end ?? (Number(first.total) || undefined);
    this.#maxPrefixSize = maxPrefixSize;
    this.#canUseRange = !!this.#validator && !first.encoding && (first.status === 200 || !!first.range);
  }

  /** Returns whether bytes have been delivered since its last call. */
  takeProgress(): boolean {
    return this.#progressMark < (this.#progressMark = this.deliveredBytes);
  }

  /** Whether another response could be verified to be the same version. */
  get canContinue(): boolean {
    if (this.#canUseRange && this.#start + this.deliveredBytes > this.#end!) return false;
    return !!this.#validator || this.#prefixSize === this.deliveredBytes;
  }

  /** Whether every byte has arrived, even if the response did not end cleanly. */
  get isComplete(): boolean {
    return this.#canUseRange && this.#start + this.deliveredBytes === this.#end;
  }

  /** Whether the current response, having ended cleanly, leaves bytes missing. */
  get isTruncated(): boolean {
    return this.#position < this.#minEndPosition;
  }

  /** The headers that request the remainder, or the caller's own if the download has to restart. */
  get rangeHeaders(): HeaderRecord {
    if (!this.#requestsRemainder) return this.#callerRange;
    const last = this.#first.status === 206 ? this.#end! - 1 : "";
    const range = `bytes=${this.#start + this.deliveredBytes}-${last}`;
    return { range, "if-range": this.#first.headers[this.#validator!] };
  }

  /** Takes a later response as the source of the remainder, or returns why it cannot be. */
  acceptResponse(response: HttpResponse): "accepted" | "restart" | "mismatch" {
    const part = parsePart(response);
    const position = (part.range?.start ?? 0) - this.#start;
    if (this.#isSameVersion(part) && this.#coversRemainder(part) && position <= this.deliveredBytes) {
      this.#startPart(part, position);
      return "accepted";
    }
    if (!this.#requestsRemainder || (part.status !== 206 && part.status !== 416)) return "mismatch";
    this.#canUseRange = false;
    return "restart";
  }

  /** Returns the bytes of a chunk that are new. Undefined if it contradicts what was delivered, or its own headers. */
  takeChunk(chunk: Uint8Array): Uint8Array | undefined {
    const from = this.#position;
    this.#position += chunk.length;
    if (this.#position > this.#maxEndPosition) return undefined;
    for (let index = Math.max(0, from); index < Math.min(this.#position, this.#expectedBytes.length); index++) {
      if (chunk[index - from] !== this.#expectedBytes[index]) return undefined;
    }
    const newBytes = chunk.subarray(this.deliveredBytes - from, Math.max(0, this.#stopPosition - from));
    this.deliveredBytes += newBytes.length;
    const retained = newBytes.subarray(0, this.#maxPrefixSize - this.#prefixSize);
    if (retained.length) this.#prefix.push(new Uint8Array(retained));
    this.#prefixSize += retained.length;
    return newBytes;
  }

  get #requestsRemainder(): boolean {
    return this.#canUseRange && this.deliveredBytes > 0;
  }

  #isSameVersion({ headers, range, encoding, total }: Part): boolean {
    const first = this.#first;
    const validator = this.#validator;
    // The response to `If-Range` has to repeat an ETag, but not a date (RFC 9110, 15.3.7).
    const isDateImplied = this.#requestsRemainder && !!range && validator === "last-modified" && !headers[validator];
    return (
      (!validator || headers[validator] === first.headers[validator] || isDateImplied) &&
      encoding === first.encoding &&
      (!Number(total) || !Number(first.total) || Number(total) === Number(first.total))
    );
  }

  #coversRemainder({ status, headers, range }: Part): boolean {
    const first = this.#first;
    if (status === 200) return first.status === 200 || !!this.#end;
    if (this.#requestsRemainder) return !!range && (this.#end ?? Number(range.total)) > range.start;
    return status === first.status && headers["content-range"] === first.headers["content-range"];
  }

  #startPart({ range, encoding, total }: Part, position: number): void {
    // A host checks a stated `Content-Length`, and decoded bytes have no known length.
    const needsLengthCheck = !encoding && (!!range || total === undefined);
    const isCallerRange = this.#first.status === 206 && !!this.#end;
    const length = (this.#end ?? Number(range?.total)) - this.#start;
    this.#position = position;
    this.#stopPosition = isCallerRange ? length : Infinity;
    this.#minEndPosition = Math.max(this.deliveredBytes, needsLengthCheck || isCallerRange ? length || 0 : 0);
    this.#maxEndPosition = needsLengthCheck ? this.#getMaxEndPosition(range) : Infinity;
    this.#expectedBytes = position < this.#prefixSize ? joinChunks(this.#prefix, this.#prefixSize) : new Uint8Array();
  }

  #getMaxEndPosition(range: Part["range"]): number {
    return Math.min(range?.end ?? Infinity, Number(this.#first.total) || Infinity) - this.#start;
  }
}

function joinChunks(chunks: Uint8Array[], size: number): Uint8Array {
  const joined = new Uint8Array(size);
  chunks.reduce((offset, chunk) => (joined.set(chunk, offset), offset + chunk.length), 0);
  return joined;
}
