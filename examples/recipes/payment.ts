import { backoffFetch } from "backoff-fetch";

export function createPayment(url: string, order: { id: string; cents: number }): Promise<Response> {
  return backoffFetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", "idempotency-key": `pay-${order.id}` },
    body: JSON.stringify(order),
    backoff: { attemptTimeout: 10_000, totalTimeout: 60_000 },
  });
}
