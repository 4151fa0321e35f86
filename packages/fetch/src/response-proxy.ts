/** Returns a response that equals the original except for its body. */
export function createResponseProxy(original: Response, body: BodyInit | null): Response {
  return copyFields(
    new Response(body, { status: Math.min(original.status, 599), headers: original.headers }),
    original,
  );
}

/** The constructor cannot set these fields. */
function copyFields(response: Response, original: Response): Response {
  const { url, redirected, type, status, statusText, ok, headers } = original;
  const clone = () => copyFields(Response.prototype.clone.call(response), original);
  for (const [name, value] of Object.entries({ url, redirected, type, status, statusText, ok, headers, clone })) {
    Object.defineProperty(response, name, { value, configurable: true, writable: true });
  }
  return response;
}
