import { createHash } from "node:crypto";

/** Text that neither repeats nor compresses away, so that a misplaced byte shows. */
export const createFile = (seed, size) =>
  Buffer.from(createHash("shake256", { outputLength: size }).update(seed).digest("hex").slice(0, size));

/** Sends the first `maxBytes` bytes of a body, and closes the connection if any are left. */
export function replyTruncated(status, headers, body, maxBytes) {
  return (response) => {
    response.writeHead(status, headers);
    if (body.length <= maxBytes) return response.end(body);
    response.flushHeaders();
    response.write(body.subarray(0, maxBytes), () => response.socket?.end());
  };
}

/** Serves a file as RFC 9110 asks, `Range` and `If-Range` included, but at most `maxBytes` bytes of it a connection. */
export function replyWithRanges(file, headers, maxBytes = Infinity) {
  return (response, request) => {
    const { range = "", "if-range": ifRange } = request.headers;
    const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(range) ?? [];
    if (!first || (ifRange && ifRange !== (headers.etag ?? headers["last-modified"]))) {
      return replyWithoutRanges(file, headers, maxBytes)(response);
    }
    const part = file.subarray(Number(first), last ? Number(last) + 1 : undefined);
    if (!part.length) return response.writeHead(416, headers).end();
    const contentRange = `bytes ${first}-${Number(first) + part.length - 1}/${file.length}`;
    replyTruncated(
      206,
      { "content-length": part.length, "content-range": contentRange, ...headers },
      part,
      maxBytes,
    )(response);
  };
}

/** Serves a file from its start, whatever was asked for. */
export const replyWithoutRanges = (file, headers, maxBytes = Infinity) =>
  replyTruncated(200, { "content-length": file.length, ...headers }, file, maxBytes);
