import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { loadJob } from "../../examples/recipes/batch/job.ts";
import { sendJson, startServer } from "./mock-server.ts";

const SCRIPT_PATH = join(import.meta.dirname, "../../examples/recipes/batch/index.ts");
const waitUntil = (condition) => vi.waitUntil(condition, { interval: 5, timeout: 20_000 });

async function createFiles(input: string | Buffer, output?: string): Promise<[string, string]> {
  const directory = await mkdtempDisposable(join(tmpdir(), "batch-"));
  onTestFinished(directory.remove);
  const [inputPath, outputPath] = [join(directory.path, "in.jsonl"), join(directory.path, "out.jsonl")];
  await writeFile(inputPath, input);
  if (output !== undefined) await writeFile(outputPath, output);
  return [inputPath, outputPath];
}

function startScript(url: string, paths: string[]) {
  const env = { OPENAI_BASE_URL: url, OPENAI_API_KEY: "fake" };
  const child = spawn(process.execPath, ["--conditions=backoff-source", SCRIPT_PATH, ...paths], { env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const script = { child, stderr: "", exitCode: once(child, "close").then(([code]) => code) };
  child.stderr.on("data", (chunk) => (script.stderr += chunk));
  return script;
}

test("after Ctrl-C, a restart repeats no finished row and retries a failed one", async () => {
  const ids = [...Array(200).keys()];
  const paths = await createFiles(ids.map((id) => JSON.stringify({ id, prompt: `prompt ${id}` })).join("\n"));
  const answeredPrompts = [];
  const heldResponses = [];
  let isFirstRun = true;
  const { url } = await startServer((response, request) => {
    const { input } = JSON.parse(request.body);
    if (isFirstRun && input === "prompt 3") return sendJson(400, { error: { message: "Bad prompt" } })(response);
    const output = [{ type: "message", content: [{ type: "output_text", text: input.toUpperCase() }] }];
    const respond = () => sendJson(200, { object: "response", output })(response);
    if (isFirstRun && answeredPrompts.length >= 30) return sendJson(429, {}, { "retry-after": "60" })(response);
    if (answeredPrompts.push(input) > 25 && isFirstRun) heldResponses.push(respond);
    else respond();
  });
  const readAnswers = async () =>
    (await readFile(paths[1], "utf8"))
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));

  const first = startScript(url, paths);
  await waitUntil(() => heldResponses.length === 5 && first.stderr.includes("Row 3 failed: Error: 400 Bad prompt"));
  first.child.kill("SIGINT");
  await waitUntil(() => first.stderr.includes("Waiting for the requests in flight"));
  for (const respond of heldResponses) respond();
  expect(await first.exitCode).toBe(1);
  expect(first.stderr).toContain(`[####${".".repeat(26)}] 30 of 200`);
  expect(await readAnswers()).toHaveLength(30);

  isFirstRun = false;
  const second = startScript(url, paths);
  expect(await second.exitCode).toBe(0);
  expect(second.stderr).toBe(`[${"#".repeat(30)}] 200 of 200\n`);
  expect((await readAnswers()).sort((a, b) => a.id - b.id)).toEqual(ids.map((id) => ({ id, answer: `PROMPT ${id}` })));
  expect(answeredPrompts).toHaveLength(200);
});

describe("reading the files", () => {
  const rows = [
    { id: 1, prompt: "caf\u00e9\u2028menu" },
    { id: "b", prompt: "\u20ac".repeat(50_000) },
  ];
  const [firstLine, secondLine] = rows.map((row) => JSON.stringify(row));
  const readPendingRows = async (paths) =>
    Array.fromAsync((await loadJob(...paths)).readPendingRows(new AbortController().signal));

  test.each([
    ["no final line feed", `${firstLine}\n${secondLine}`],
    ["a byte order mark and CRLF", `\ufeff${firstLine}\r\n${secondLine}\r\n`],
    ["blank lines and indentation", `\n  ${firstLine}\t\n \n${secondLine}\n\n`],
  ])("input with %s gives the same rows", async (_, input) => {
    expect(await readPendingRows(await createFiles(input))).toEqual(rows);
  });

  test.each([
    [`${firstLine}\n\n{"id": 2,\n"prompt": ""}`, /in.jsonl:3: Expected one JSON object on each line/],
    [`${firstLine}\n{"id": "1", "prompt": ""}`, /in.jsonl:2: "id" must be unique, but 1 is repeated/],
    ['{"id": 12345678901234567890, "prompt": ""}', /in.jsonl:1: .*integer below 2\^53/],
    ["null", /in.jsonl:1: Expected an object/],
    ['{"id": 1, "text": ""}', /in.jsonl:1: "prompt" must be a string/],
    [Buffer.from(firstLine, "latin1"), /Cannot read .*in.jsonl as UTF-8/],
  ])("bad input is rejected with its location and cause (%#)", async (input, expected) => {
    await expect(loadJob(...(await createFiles(input)))).rejects.toThrow(expected);
  });

  test("an output file that was saved with no final line feed is continued on a new line", async () => {
    const paths = await createFiles(`${firstLine}\n${secondLine}`, '{"id":"1","answer":"first"}');
    expect(await readPendingRows(paths)).toEqual([rows[1]]);
    (await loadJob(...paths)).saveAnswer(rows[1], "second");
    expect(await readFile(paths[1], "utf8")).toBe('{"id":"1","answer":"first"}\n{"id":"b","answer":"second"}\n');
  });
});
