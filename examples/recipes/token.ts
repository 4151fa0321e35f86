import { type BackoffFetch, createBackoffFetch } from "backoff-fetch";

export function createAuthorizedFetch(requestToken: () => Promise<string>): BackoffFetch {
  let token: string | undefined;
  let pendingToken: Promise<string> | undefined;

  return createBackoffFetch({
    async beforeAttempt() {
      token ??= await (pendingToken ??= requestToken().finally(() => (pendingToken = undefined)));
      return { headers: { authorization: `Bearer ${token}` } };
    },
    shouldRetry({ status, request, attempt }) {
      if (status !== 401) return undefined;
      // Another call may have replaced the rejected token already.
      if (request.headers.get("authorization") === `Bearer ${token}`) token = undefined;
      return attempt < 3;
    },
  });
}
