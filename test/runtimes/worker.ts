import { createBackoffFetch } from "backoff-fetch";
import { checks } from "./checks.ts";

/** Outlives each request, while the timers and sockets that a request opens die with it. */
const client = createBackoffFetch();

const actions = {
  check: (name: string, origin: string) => checks[name]!(origin),

  call: async (url: string) => (await client(url)).status,

  callOnce: async (url: string) => (await client(url, { backoff: { retries: 0 } })).status,

  /** Starts a call, and ends the request as soon as the call reports an event of this type. */
  leaveAt: (type: string, url: string) =>
    new Promise<void>(
      (endRequest) => void client(url, { backoff: { onEvent: (event) => event.type === type && endRequest() } }),
    ),

  /** Starts a call, ends the request as soon as the server has it, and says whether it was queued first. */
  async leaveInFlight(url: string) {
    const countArrivals = async (): Promise<number> =>
      (await (await fetch(url.replace("/script", "/arrivals"))).json()).length;
    const before = await countArrivals();
    let wasQueued = false;
    void client(url, { backoff: { onEvent: ({ type }) => (wasQueued ||= type === "hold") } });
    while ((await countArrivals()) === before) await new Promise((resolve) => setTimeout(resolve, 50));
    return wasQueued;
  },
};

export type Action = keyof typeof actions;

export default {
  async fetch(request: Request): Promise<Response> {
    const [name, ...args]: [Action, string, string] = await request.json();
    try {
      return Response.json({ result: await actions[name](...args) });
    } catch (error) {
      return Response.json({ error: (error as Error).stack });
    }
  },
};
