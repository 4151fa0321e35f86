import { createMethodsRule } from "../base/check.ts";
import type { HttpAttemptMiddleware, HttpCallMiddleware, MiddlewareDefinition } from "./definition.ts";

/** The result of `createPool`. It brings its own middleware, so that only its users bundle that. */
export interface Pool {
  readonly wrapCall: HttpCallMiddleware<PoolOptions>;
  readonly wrapAttempt: HttpAttemptMiddleware<PoolOptions>;
}

export interface PoolOptions {
  /** Several endpoints for one API, from `createPool` in `backoff-fetch/pool`. */
  pool?: Pool;
  /** The name of the only endpoint of `pool` that the call may use. */
  endpoint?: string;
}

export const pool: MiddlewareDefinition<PoolOptions> = {
  rules: {
    pool: [createMethodsRule("wrapCall")[0], "the result of createPool"],
    endpoint: [(value) => typeof value === "string", "a name"],
  },
  isEnabled: (settings) => !!(settings.pool ?? settings.endpoint),
  create: () => ({
    call: (next) => (request, context) => {
      const { pool } = context.call.settings;
      if (!pool) throw new TypeError("endpoint needs the option pool");
      return pool.wrapCall(next)(request, context);
    },
    attempt: (next) => (request, context) => context.call.settings.pool!.wrapAttempt(next)(request, context),
  }),
};
