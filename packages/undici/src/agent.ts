import type { BackoffOptions, Stats } from "@backoff-fetch/core";
import { Client, createMethodsRule } from "@backoff-fetch/core/adapter";
import { Agent, BalancedPool, Dispatcher, errors, Pool, Client as UndiciClient } from "undici";
import type { Delivery } from "./delivery.ts";
import { type Dispatch, type Handler, rejectRequest } from "./handler.ts";
import { createInterceptor } from "./interceptor.ts";
import { adaptLegacyHandler } from "./legacy-handler.ts";

export interface BackoffAgentOptions extends BackoffOptions {
  /** Sends each attempt, and is closed or destroyed with this agent. @default new Agent() */
  dispatcher?: Dispatcher;
}

type Callback = (error?: Error | null) => void;

const FORWARDED_EVENTS = ["connect", "disconnect", "connectionError", "drain"];
/** What fetch, WebSocket and monitoring read from a dispatcher. */
const FORWARDED_FIELDS = ["isMockActive", "webSocketOptions", "eventSourceOptions"];

/** A dispatcher that retries, and whose `close` and `destroy` know of the calls that are waiting to retry. */
export class BackoffAgent extends Dispatcher {
  // `compose` calls these methods on a Proxy, which has no #private fields.
  private readonly inner: Dispatcher;
  private readonly client: Client;
  private readonly dispatchWithRetries: Dispatch;
  private readonly calls = new Set<Delivery>();
  private readonly state: { closing?: Promise<void>; destroying?: Promise<void>; onIdle?: () => void } = {};

  constructor(options: BackoffAgentOptions = {}) {
    super();
    const client = (this.client = new Client(options, {
      dispatcher: createMethodsRule("dispatch", "close", "destroy"),
    }));
    const inner = (this.inner = options.dispatcher ?? new Agent());
    const trackCall = (delivery: Delivery) => {
      this.calls.add(delivery);
      delivery.emitter = inner.listenerCount("error") ? inner : this;
      delivery.onDone = () => this.calls.delete(delivery) && !this.calls.size && this.state.onIdle?.();
    };
    const isOriginFixed = [UndiciClient, Pool, BalancedPool].some((Class) => inner instanceof Class);
    this.dispatchWithRetries = createInterceptor(client, trackCall)(
      (options, handler) => inner.dispatch(options, handler),
      isOriginFixed ? null : undefined,
    );
    for (const event of FORWARDED_EVENTS) inner.on(event as "drain", (...args) => this.emit(event as "drain", ...args));
    for (const field of FORWARDED_FIELDS) Object.defineProperty(this, field, { get: () => Reflect.get(inner, field) });
  }

  /** Call it for our own counts. Its properties are those of the dispatcher's own `stats`, which monitoring reads. */
  get stats(): (() => Stats) & Record<string, unknown> {
    const own = (this.inner as { stats?: Record<string, unknown> }).stats;
    const stats = Object.defineProperty(() => this.client.controls.stats(), "toJSON", { value: () => own });
    return Object.assign(stats, own);
  }

  /** Forgets what the agent has learned about its upstreams. */
  reset(): void {
    this.client.controls.reset();
  }

  get closed(): boolean {
    return !!this.state.closing;
  }

  get destroyed(): boolean {
    return !!this.state.destroying;
  }

  override dispatch(options: Dispatcher.DispatchOptions, handler: Handler): boolean {
    if (this.destroyed) return rejectRequest(adaptLegacyHandler(handler), new errors.ClientDestroyedError());
    if (this.closed) return rejectRequest(adaptLegacyHandler(handler), new errors.ClientClosedError());
    return this.dispatchWithRetries(options, handler);
  }

  /** Rejects new calls, waits for pending ones and their retries, and then closes its dispatcher. */
  override close(): Promise<void>;
  override close(callback: Callback): void;
  override close(callback?: Callback): Promise<void> | void {
    const { state } = this;
    state.closing ??= new Promise<void>((resolve) => (this.calls.size ? (state.onIdle = resolve) : resolve())).then(
      () => state.destroying ?? this.inner.close(),
    );
    return invokeCallback(state.closing, callback);
  }

  /** Fails every call at once, those that are waiting too, and destroys its dispatcher. */
  override destroy(error?: Error | null): Promise<void>;
  override destroy(callback: Callback): void;
  override destroy(error: Error | null, callback: Callback): void;
  override destroy(first?: Error | null | Callback, second?: Callback): Promise<void> | void {
    const [error, callback] = typeof first === "function" ? [null, first] : [first, second];
    const reason = error ?? new errors.ClientDestroyedError();
    this.state.destroying ??= Promise.resolve().then(() => this.inner.destroy(reason));
    for (const delivery of this.calls) delivery.abort(reason);
    return invokeCallback(this.state.destroying, callback);
  }
}

function invokeCallback(done: Promise<void>, callback: Callback | undefined): Promise<void> | void {
  return callback ? void done.then(() => callback(null), callback) : done;
}
