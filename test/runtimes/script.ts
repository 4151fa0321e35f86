// How a check tells the server what to do. It uses web-standard APIs only, so that it runs in every runtime.

export type Step =
  | number
  | "reset"
  | "stall"
  | { status: number; headers?: Record<string, string>; body?: string; ending?: "cut" | "stall" };

export interface Arrival {
  body: string;
  headers: Record<string, string | string[] | undefined>;
  at: number;
}

/** A URL that responds with these steps in order and then repeats the last, and a record of what reached it. */
export function createScript(origin: string, ...steps: Step[]) {
  const id = crypto.randomUUID();
  const arrivals = async (): Promise<Arrival[]> => (await fetch(`${origin}/arrivals?id=${id}`)).json();
  return {
    url: `${origin}/script?${new URLSearchParams({ id, steps: JSON.stringify(steps) })}`,
    arrivals,
    count: async () => (await arrivals()).length,
    bodies: async () => (await arrivals()).map(({ body }) => body),
  };
}

export const createRejection = (seconds: number): Step => ({
  status: 429,
  headers: { "retry-after": String(seconds) },
});
