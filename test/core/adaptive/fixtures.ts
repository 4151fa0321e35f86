// Inputs for the classes of the adaptive limiter.

export const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);

export const createFullWindow = (overrides = {}) => ({
  startedAt: 0,
  reopensAt: undefined,
  outerStartedAt: 0,
  isTrial: false,
  ...overrides,
});

export const createEvent = (overrides = {}) => ({
  time: 0,
  phase: "paced",
  isExpected: true,
  wasEffective: true,
  window: createFullWindow(),
  rate: 0,
  isRateConfirmed: false,
  isCapPlausible: false,
  noiseRatio: 0,
  ...overrides,
});

/** Logs a request that is in flight. It is its own key in `history.inFlight`. */
export function startSend(history, sentAt) {
  const send = { sentAt, endedAt: Infinity, releasedAt: Infinity, outcome: undefined, feedback: undefined };
  history.add(send, send);
  return send;
}

/** Logs a request that ends `latency` after it was sent. */
export function addSend(history, sentAt, kind = "ok", latency = 0) {
  const send = startSend(history, sentAt);
  history.setFeedback(send, { kind }, sentAt + latency);
  history.release(send, sentAt + latency);
  return send;
}

export function addSends(history, count, sentAt, kind = "ok", latency = 0) {
  for (let index = 0; index < count; index++) addSend(history, sentAt, kind, latency);
}

/** How long a gain takes to add 1 to its initial value. */
export const getDoublingTime = (gain) =>
  Math.round(gain.getTimeOfValue(gain.getValue(gain.startedAt) + 1) - gain.startedAt);
