/**
 * - `slow-start`: no limit is known, and the requests in flight may grow exponentially
 * - `recovery`: the server is throttling, and only probes are sent
 * - `measuring`: slow start after a first throttle event, until a second one gives a rate
 * - `paced`: a rate, a concurrency cap or a window is enforced, and raised until the next event
 */
export type Phase = "slow-start" | "recovery" | "measuring" | "paced";

/** A period in which the server accepts nothing. */
export interface BlockState {
  readonly startedAt: number;
  /** Since when no accepted request has been running either. Infinity while one is. */
  readonly idleSince: number;
  /** When it is better explained by an outage than by a limit. Infinity unless every rejection was a 503. */
  readonly outageAt: number;
  /** Whether it followed a burst or a known window, as the end of a window would. */
  readonly mayBeWindow: boolean;
  readonly nextProbeAt: number;
}

/** What an adaptive limiter shows to its users. */
export interface AdaptiveState {
  readonly phase: Phase;
  /** In requests per millisecond. Infinity unless one is enforced. */
  readonly rate: number;
  /** The part of that which is an even pace, and not a window. 0 unless one is enforced. */
  readonly pace: number;
  /** Infinity unless a cap is enforced. */
  readonly concurrency: number;
  /** Whether the estimate has been measured twice. */
  readonly isConfirmed: boolean;
  /** The share of requests that are rejected for no reason that it has found. */
  readonly noiseRatio: number;
  /** Set in the phase `recovery`. */
  readonly block: BlockState | undefined;
}

/** The window that has filled, if a throttle event turns out to be the end of one. */
export interface FullWindow {
  readonly startedAt: number;
  /** When it reopens, going by earlier windows. */
  readonly reopensAt: number | undefined;
  /** The start of the traffic since the last long block, which would fill any longer window around this one. */
  readonly outerStartedAt: number;
  /** Whether the rejections began with the trial of a shorter length, as a confirmed window predicts. */
  readonly isTrial: boolean;
}

/** A block that has ended. */
export interface Block {
  readonly startedAt: number;
  /** It ended after `lastedUntil`, and by `reopenedAt`. */
  readonly lastedUntil: number;
  readonly reopenedAt: number;
}

/** What is known when rejections cross the threshold. */
export interface ThrottleEvent {
  /** The send time of the request that crossed it. */
  readonly time: number;
  readonly phase: Phase;
  /** Whether that request exceeded what the server was known to accept. */
  readonly isExpected: boolean;
  /** Whether the estimate had stopped the rejections until then. */
  readonly wasEffective: boolean;
  readonly window: FullWindow;
  /** The enforced rate in requests per millisecond, or 0. */
  readonly rate: number;
  readonly isRateConfirmed: boolean;
  readonly isCapPlausible: boolean;
  readonly noiseRatio: number;
}
