export type {
  AttemptInfo,
  BackoffEvent,
  BackoffOptions,
  CallBackoffOptions,
  CallInfo,
  Clock,
  Controls,
  HttpFailure,
  Limit,
  RequestDetails,
  RetryEvent,
  Schedule,
  ScopeStats,
  Stats,
} from "@backoff-fetch/core";
export {
  CircuitOpenError,
  constant,
  exponential,
  getCallInfo,
  linear,
  RateLimitError,
  sequence,
  TimeoutError,
} from "@backoff-fetch/core";
export {
  type BackoffFetch,
  type BackoffFetchOptions,
  type BackoffRequestInit,
  backoffFetch,
  createBackoffFetch,
} from "./client.ts";
