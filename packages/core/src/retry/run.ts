import type { RetryLoop } from "./loop.ts";

/** Runs a call to its end, inside its call middleware. */
export function runCall<Res>(loop: RetryLoop<Res>): Promise<Res> {
  if (!loop.pipeline.wrapCall) return loop.run();
  return runCallMiddleware(loop, (signal) => {
    loop.signal = signal;
    return loop.run();
  });
}

/** Runs a call's middleware around `runLoop`. It closes the call if the middleware ends it early. */
export async function runCallMiddleware<Res>(
  loop: RetryLoop<Res>,
  runLoop: (signal: AbortSignal | undefined) => Promise<Res>,
): Promise<Res> {
  try {
    const send = loop.pipeline.wrapCall!((request, { signal }) => {
      loop.request = request;
      return runLoop(signal);
    });
    return (await send(loop.request, { call: loop, signal: loop.signal })) as Res;
  } finally {
    if (loop.stage !== "settled") loop.close();
  }
}
