/** Frees a response's connection. It is never awaited: on one branch of a clone it stays pending until both are done. */
export function cancelBody({ body }: Body): void {
  if (body && !body.locked) body.cancel?.().catch(() => {});
}

export const copyHead = ({ status, headers }: Response): Response =>
  new Response(null, { status: Math.min(status, 599), headers });

const retained = new WeakMap<object, object[]>();

/** Prevents the garbage collection of `object` for as long as `holder` is reachable. A stub may have any value as its body. */
export function keepAlive(holder: unknown, object: object): void {
  if (typeof holder === "object" && holder) retained.set(holder, [...(retained.get(holder) ?? []), object]);
}

/** The copies of responses that callbacks have asked for. */
export class ResponseCopies {
  #copies: Response[] | undefined;

  create(response: Response): Response {
    // A stub may have no `clone`.
    if (!response.clone) return response;
    // A slow observer may ask after the body has been consumed.
    if (response.bodyUsed || response.body?.locked) return copyHead(response);
    const copy = response.clone();
    (this.#copies ??= []).push(copy);
    return copy;
  }

  release(): void {
    this.#copies?.splice(0).forEach(cancelBody);
  }
}
