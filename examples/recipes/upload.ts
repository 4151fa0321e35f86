import { createReadStream } from "node:fs";
import { backoffFetch } from "backoff-fetch";

export function uploadFile(url: string, path: string): Promise<Response> {
  return backoffFetch(url, {
    method: "PUT",
    backoff: { beforeAttempt: () => ({ body: createReadStream(path) }) },
  });
}
