import { createBackoffFetch } from "backoff-fetch";
import Fastify, { type FastifyInstance } from "fastify";

export function createApp(inventoryUrl: string): FastifyInstance {
  const fetch = createBackoffFetch({ profile: "interactive" });
  const app = Fastify().addHook("preClose", () => fetch.close());

  return app.get<{ Params: { id: string } }>("/stock/:id", async ({ params, signal }, reply) => {
    const response = await fetch(`${inventoryUrl}/stock?${new URLSearchParams(params)}`, { signal });
    const body = await response.text();
    if (response.ok) return reply.type("application/json").send(body);
    return reply.code(502).send({ error: `The inventory service returned ${response.status}` });
  });
}
