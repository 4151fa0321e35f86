import { createReadStream } from "node:fs";

/** Splits at line feeds only. `node:readline` also splits at U+2028 and U+2029, which a JSON string may contain. */
async function* readLines(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let partialLine = "";
  try {
    for await (const chunk of createReadStream(path)) {
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = partialLine + lines[0];
      partialLine = lines.pop()!;
      yield* lines;
    }
    yield partialLine + decoder.decode();
  } catch (cause) {
    throw new Error(`Cannot read ${path} as UTF-8 text: ${(cause as Error).message}`, { cause });
  }
}

/** Yields `parseRecord(value)` for each line that is not blank. An error names the file and the line. */
export async function* readJsonLines<T>(path: string, parseRecord: (value: unknown) => T): AsyncGenerator<T> {
  let lineNumber = 0;
  for await (const line of readLines(path)) {
    lineNumber++;
    if (!line.trim()) continue;
    let record: T;
    try {
      record = parseRecord(JSON.parse(line));
    } catch (cause) {
      const hint = cause instanceof SyntaxError ? "Expected one JSON object on each line. " : "";
      throw new Error(`${path}:${lineNumber}: ${hint}${(cause as Error).message}`, { cause });
    }
    yield record;
  }
}
