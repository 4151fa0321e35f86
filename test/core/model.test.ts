import { AsyncLocalStorage } from "node:async_hooks";
import { getEventListeners } from "node:events";
import { createBackoffFetch } from "backoff-fetch";
import { expect, it } from "vitest";
import { inVirtualTime, createSeededRandom } from "../../simulation/index.ts";
import { runConcurrently, createNetworkError, getTimeMs, sleep, createArray } from "./timeline.ts";

/** Runs a few hundred calls with random options against a random upstream, and returns every violated invariant. */
async function findViolations(seed, policies) {
  const random = createSeededRandom(seed);
  const pickRandom = (...choices) => choices[Math.floor(random() * choices.length)];
  const storage = new AsyncLocalStorage();
  const violations = new Set();
  const check = (isSatisfied, invariant) => isSatisfied || violations.add(invariant);
  const timers = new Set();
  const clock = {
    now: getTimeMs,
    setTimeout(callback, ms) {
      const timer = setTimeout(() => (timers.delete(timer), callback()), ms);
      return (timers.add(timer), timer);
    },
    clearTimeout: (timer) => (timers.delete(timer), clearTimeout(timer)),
  };
  const calls = [];
  const phases = createArray(20, () => pickRandom("healthy", "flaky", "flaky", "down", "limited", "quota", "slow"));
  let inFlight = 0;

  function drawResponse() {
    const phase = phases[Math.floor(getTimeMs() / 2500)] ?? "healthy";
    const fault = pickRandom(
      { status: 503 },
      { status: 503, wait: 2 },
      { status: 500 },
      { error: createNetworkError("ECONNRESET") },
    );
    if (phase === "down" || (phase === "flaky" && random() < 0.4)) return fault;
    if (phase === "limited" && random() < 0.5) return { status: 429, wait: pickRandom(undefined, 0.3, 1, 4, 1000) };
    if (phase === "quota") return { status: 200, quota: `a;r=${pickRandom(0, 1, 20)};t=${pickRandom(1, 3)}` };
    return { status: pickRandom(200, 200, 200, 404), ms: phase === "slow" ? 3000 * random() : undefined };
  }

  const fetch = (url, { signal }) =>
    new Promise((resolve, reject) => {
      const id = new URL(url).searchParams.get("id");
      const call = calls[id];
      check(storage.getStore() === call, "an attempt runs in its caller's context");
      check(!call.settled && !signal?.aborted, "nothing is sent after a call has ended");
      check(getTimeMs() >= call.notBefore, "no attempt goes before the server's wait");
      check(!call.processed, "a POST that may have been processed is not repeated");
      check(++inFlight <= (policies.concurrency ?? Infinity), "the concurrency cap is not exceeded");
      call.sent++;
      const { status, error, wait, quota, ms = 80 * random() } = drawResponse();
      call.processed = call.method === "POST" && status !== 429;
      const end = (settle) => (inFlight--, clearTimeout(timer), signal?.removeEventListener("abort", abort), settle());
      const abort = () => end(() => reject(signal.reason));
      const reply = () => {
        if (wait) call.notBefore = getTimeMs() + wait * 1000;
        const headers = { id, ...(wait && { "retry-after": wait }), ...(quota && { ratelimit: quota }) };
        return error ? reject(error) : resolve(new Response(null, { status, headers }));
      };
      // Odd, so that no response arrives in the same millisecond as a hedge or a timeout.
      const timer = setTimeout(() => end(reply), ms | 1);
      signal?.addEventListener("abort", abort);
    });

  const client = createBackoffFetch({ fetch, clock, ...policies });
  await runConcurrently(300, async (id) => {
    await sleep(pickRandom(0, 10_000, 40_000 * random(), 40_000 * random()));
    const controller = new AbortController();
    const call = (calls[id] = {
      method: pickRandom("GET", "GET", "POST"),
      sent: 0,
      hedges: 0,
      queueWaitCount: 0,
      notBefore: 0,
      giveUps: 0,
    });
    const onEvent = ({ type }) => {
      check(storage.getStore() === call, "a callback runs in its caller's context");
      check(!call.settled, "no callback runs after a call has ended");
      if (type === "hedge") call.hedges++;
      if (type === "give-up") call.giveUps++;
      call.queueWaitCount += { hold: 1, release: -1 }[type] ?? 0;
    };
    const backoff = {
      retries: pickRandom(0, 2, 8),
      totalTimeout: pickRandom(undefined, 500, 8000),
      attemptTimeout: pickRandom(undefined, 1000),
      maxWait: pickRandom(undefined, 3000),
      onEvent,
    };
    const start = getTimeMs();
    const abortAfter = pickRandom(Infinity, Infinity, Math.ceil(6000 * random()));
    if (abortAfter < Infinity) setTimeout(() => controller.abort("gone"), abortAfter);
    const url = `https://api.test/${pickRandom("a", "b", "c/x", "c/y", "c/z", "d")}/${id}?id=${id}`;
    const init = {
      method: call.method,
      signal: controller.signal,
      headers: { authorization: pickRandom("one", "one", "two") },
      backoff,
    };
    const result = await storage.run(call, () => client(url, init)).catch((error) => error);
    call.settled = true;

    check(call.sent - call.hedges <= backoff.retries + 1, "no call exceeds its retries");
    check(
      getTimeMs() - start <= Math.min(abortAfter, (backoff.totalTimeout ?? Infinity) + 1),
      "a call ends by its deadline or abort",
    );
    check(!call.queueWaitCount && call.giveUps <= 1, "events pair up");
    check(!getEventListeners(controller.signal, "abort").length, "no listener is left");
    if (result instanceof Response) {
      const isLocal = result.headers.get("backoff-fetch") === "not-sent";
      check(
        isLocal ? !call.sent : result.headers.get("id") === String(id),
        "a call gets its own response, if it was sent",
      );
    } else {
      const allowed = { TypeError: true, TimeoutError: backoff[result.option], CircuitOpenError: policies.breaker };
      check(result === "gone" || allowed[result.name], `only the user's limits raise errors of ours, not ${result}`);
    }
  });
  check(!timers.size && !inFlight, "no timer or request is left");
  const { waiting, settled, scopes } = client.stats();
  check(
    !waiting && settled === 300 && scopes.every((each) => !each.waiting && !each.inFlight),
    "no call is still counted",
  );

  // A slot or probe that had been lost would delay this call.
  await sleep(60_000);
  const start = getTimeMs();
  const last = (calls.last = { sent: 0, notBefore: 0 });
  await storage.run(last, () => client("https://api.test/a/1?id=last", { headers: { authorization: "one" } }));
  check(getTimeMs() - start < 200, "every slot and probe has been released");
  return [...violations];
}

const allPolicies = { hedge: { after: 60 }, breaker: { cooldown: 2000 }, concurrency: 8 };

it.each([
  ["default settings", {}],
  ["a declared limit", { limit: { max: 20, per: 1000 } }],
  ["hedging, the breaker and the cap together", allPolicies],
])("keeps its invariants under random faults, with %s", async (_, policies) => {
  for (let seed = 1; seed <= Number(process.env.MODEL_SEEDS ?? 12); seed++) {
    expect(await inVirtualTime(seed, () => findViolations(seed, policies)), `seed ${seed}`).toEqual([]);
  }
});
