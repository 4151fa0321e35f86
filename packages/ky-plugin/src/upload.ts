import { isOneShot, type OutgoingRequest, type Recording } from "@backoff-fetch/core/adapter";
import { createPlaybackStream, hasStreamBody } from "@backoff-fetch/fetch/adapter";

export const isStreamed = (request: Request, body: unknown): boolean =>
  body == null ? hasStreamBody(request) : isOneShot(body);

/** ky keeps a clone of each request for the next, which would buffer all of a stream. This clone replays a bounded recording. */
export function limitCloneBuffer(
  request: Request,
  outgoing: OutgoingRequest,
  onClone: (upload: Recording) => void,
): void {
  request.clone = () => {
    delete (request as Partial<Request>).clone;
    const spare = request.clone();
    if (!spare.body) return spare;
    const upload = outgoing.recorder.record(spare.body);
    const { referrer, referrerPolicy } = spare;
    const init = { body: createPlaybackStream(upload), duplex: "half", referrer, referrerPolicy };
    onClone(upload);
    return new Request(spare, init);
  };
}
