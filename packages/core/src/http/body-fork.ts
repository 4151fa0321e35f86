import type { BodyReader } from "./transport.ts";

/** One read of a body, in a list that is retained only from the slowest reader's position. */
interface ReadNode {
  result?: ReturnType<BodyReader["read"]>;
  next?: ReadNode;
}

/**
 * Splits a body in two without copying it. Either may read ahead, and each sees the same chunks and the same error.
 * Unlike with `tee()`, cancelling `main` cancels the body, and `fork` then fails. Cancelling `fork` only detaches it.
 */
export function forkBody(reader: BodyReader): { main: BodyReader; fork: BodyReader } {
  let mainNode: ReadNode = {};
  let forkNode: ReadNode | undefined = mainNode;
  let isCancelled = false;
  // A cancelled body ends like a complete one, which would pass a part of it off as the whole.
  const readShared = async () => {
    const result = await reader.read();
    if (isCancelled) throw new TypeError("The response body was cancelled");
    return result;
  };
  const main: BodyReader = {
    read() {
      const node = mainNode;
      if (!forkNode && !node.result) return reader.read();
      mainNode = node.next ??= {};
      return (node.result ??= readShared());
    },
    cancel(reason) {
      isCancelled = true;
      return reader.cancel(reason);
    },
  };
  const fork: BodyReader = {
    async read() {
      const node = forkNode;
      if (!node) return { done: true };
      forkNode = node.next ??= {};
      return (node.result ??= readShared());
    },
    async cancel() {
      forkNode = undefined;
    },
  };
  return { main, fork };
}

/** Reads to the end of a body, or until more than `maxBytes` have been read. */
export async function readAhead(reader: BodyReader, maxBytes: number): Promise<void> {
  for (let byteCount = 0; byteCount <= maxBytes;) {
    const { value } = await reader.read();
    if (!value) return;
    byteCount += value.byteLength;
  }
}
