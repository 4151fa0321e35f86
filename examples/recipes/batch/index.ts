// Usage: node index.ts prompts.jsonl answers.jsonl
import { createBackoffFetch } from "backoff-fetch";
import { mapConcurrent } from "backoff-fetch/batch";
import { openai } from "backoff-fetch/providers";
import OpenAI from "openai";
import { openJob, type Row } from "./job.ts";
import { ProgressBar } from "./progress-bar.ts";

const job = await openJob(process.argv.slice(2));
const progress = new ProgressBar(job.rowCount, job.finishedCount);
const fetch = createBackoffFetch(openai({ profile: "batch", attemptTimeout: 600_000 }));
const sdk = new OpenAI({ fetch, maxRetries: 0, timeout: 48 * 3_600_000 });
const requestAnswer = ({ prompt }: Row) => sdk.responses.create({ model: "gpt-4o", input: prompt });

// Ctrl-C ends the source and the queued calls. Requests in flight are billed anyway, so their answers are saved.
const interrupt = new AbortController();
process.once("SIGINT", () => {
  interrupt.abort();
  progress.log("Waiting for the requests in flight. Press Ctrl-C again to exit now.");
  void fetch.close();
});

for await (const result of mapConcurrent(job.readPendingRows(interrupt.signal), requestAnswer, { client: fetch })) {
  if (result.status === "fulfilled") {
    job.saveAnswer(result.input, result.value.output_text);
    progress.advance();
  } else if (!interrupt.signal.aborted) progress.log(`Row ${result.input.id} failed: ${result.reason}`);
}
progress.stop();
process.exitCode = job.finishedCount === job.rowCount ? 0 : 1;
