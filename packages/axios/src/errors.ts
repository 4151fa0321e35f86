// Translates errors between axios and core.
import { CircuitOpenError, TimeoutError } from "@backoff-fetch/core";
import {
  AxiosError,
  type AxiosResponse,
  CanceledError,
  type InternalAxiosRequestConfig as Config,
  isAxiosError,
  isCancel,
} from "axios";

/** The error for core to classify. axios reuses system error codes with other meanings. */
export function getUnderlyingError(error: unknown): unknown {
  if (!isAxiosError(error)) return error;
  const { code, cause, message } = error;
  if (isAxiosError(cause)) return getUnderlyingError(cause);
  // axios-mock-adapter sets the message but no code.
  if (code === AxiosError.ERR_NETWORK || message === "Network Error") return new TypeError("Network Error", { cause });
  // A truncated body has the same code as one over `maxContentLength`.
  if (message === "stream has been aborted") return { code: "ECONNRESET" };
  // An aborted XMLHttpRequest has the same code as a timeout.
  if (message === "Request aborted") return { name: "AbortError" };
  const isTimeout = code === AxiosError.ECONNABORTED || code === AxiosError.ETIMEDOUT;
  return isTimeout && (cause as AxiosError | undefined)?.code !== code ? { name: "TimeoutError" } : (cause ?? error);
}

/** Whether the adapter received a whole response and `validateStatus` rejected it. A failed body has no `data`. */
export function isStatusError(error: unknown): error is AxiosError & { response: AxiosResponse } {
  const response = (error as AxiosError | undefined)?.response;
  return !!response?.status && "data" in response;
}

/** The error that an adapter would give for a local response, if `validateStatus` rejects it. */
export function createStatusError(response: AxiosResponse): AxiosError | undefined {
  const { status, config } = response;
  if (!config.validateStatus || config.validateStatus(status)) return undefined;
  const code = status < 500 ? AxiosError.ERR_BAD_REQUEST : AxiosError.ERR_BAD_RESPONSE;
  return new AxiosError(`Request failed with status code ${status}`, code, config, undefined, response);
}

/** Wraps an error from core or a callback. Response interceptors need `error.config` to identify the call. */
export function toAxiosError(error: unknown, config: Config): unknown {
  const { signal, cancelToken, transitional } = config;
  if (cancelToken?.reason) return cancelToken.reason;
  const cause = (typeof error === "object" && error ? error : new Error(String(error))) as Error;
  if (signal?.aborted || isCancel(cause) || cause.name === "AbortError") {
    const descriptor = { value: error, writable: true, configurable: true };
    return Object.defineProperty(new CanceledError(undefined, config), "cause", descriptor);
  }
  if (cause instanceof CircuitOpenError) return AxiosError.from(cause, "ERR_CIRCUIT_OPEN", config);
  const timeoutCode = transitional?.clarifyTimeoutError ? AxiosError.ETIMEDOUT : AxiosError.ECONNABORTED;
  return AxiosError.from(cause, cause instanceof TimeoutError ? timeoutCode : undefined, config);
}
