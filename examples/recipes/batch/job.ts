// The output file is also the checkpoint: a row is finished once its id is there.
import { appendFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { readJsonLines } from "./jsonl.ts";

export interface Row {
  id: string | number;
  prompt: string;
}

export interface Job {
  readonly rowCount: number;
  readonly finishedCount: number;
  /** Yields the rows that have no answer yet, until `signal` aborts. */
  readPendingRows(signal: AbortSignal): AsyncGenerator<Row>;
  saveAnswer(row: Row, answer: string): void;
}

/** Returns a record's id as text, so that 7 and "7" are one row. */
function parseId(value: unknown): string {
  const { id } = (value ?? {}) as Partial<Row>;
  // JSON.parse rounds an integer above 2^53, which would save an answer under the wrong id.
  if (typeof id === "string" || Number.isSafeInteger(id)) return String(id);
  throw new TypeError(
    `Expected an object whose "id" is a string, or an integer below 2^53, but "id" is ${JSON.stringify(id)}`,
  );
}

/** Checks every row before any is sent, and returns their ids. */
async function readInputIds(path: string): Promise<Set<string>> {
  const ids = new Set<string>();
  function parseUniqueId(value: unknown): string {
    const id = parseId(value);
    const { prompt } = value as Partial<Row>;
    if (typeof prompt !== "string") throw new TypeError(`"prompt" must be a string, but is ${JSON.stringify(prompt)}`);
    if (ids.has(id)) throw new RangeError(`"id" must be unique, but ${id} is repeated`);
    return id;
  }
  for await (const id of readJsonLines(path, parseUniqueId)) ids.add(id);
  return ids;
}

/** Creates the file if it is missing, and restores a final line feed that an editor has removed. */
async function prepareForAppending(path: string): Promise<void> {
  const file = await open(path, "a+");
  const { size } = await file.stat();
  const { buffer } = await file.read({ buffer: Buffer.alloc(1), position: Math.max(0, size - 1) });
  if (size > 0 && buffer.toString() !== "\n") await file.write("\n");
  await file.close();
}

export async function loadJob(inputPath: string, outputPath: string): Promise<Job> {
  const pendingIds = await readInputIds(inputPath);
  const rowCount = pendingIds.size;
  await prepareForAppending(outputPath);
  for await (const id of readJsonLines(outputPath, parseId)) pendingIds.delete(id);

  return {
    rowCount,
    get finishedCount() {
      return rowCount - pendingIds.size;
    },
    async *readPendingRows(signal) {
      for await (const row of readJsonLines(inputPath, (value) => value as Row)) {
        if (signal.aborted) return;
        if (pendingIds.has(String(row.id))) yield row;
      }
    },
    saveAnswer({ id }, answer) {
      // A synchronous write leaves nothing in a buffer for a second Ctrl-C to lose.
      appendFileSync(outputPath, `${JSON.stringify({ id, answer })}\n`);
      pendingIds.delete(String(id));
    },
  };
}

function exitWithError(message: string): never {
  console.error(message);
  process.exit(2);
}

/** Opens the files that the command line names, or exits with a message that says what is wrong with them. */
export async function openJob([inputPath, outputPath, ...extra]: string[]): Promise<Job> {
  if (!inputPath || !outputPath || extra.length) exitWithError("Usage: node index.ts prompts.jsonl answers.jsonl");
  return loadJob(inputPath, outputPath).catch((error: Error) => exitWithError(error.message));
}
