/** A dedicated connection to one node. It neither reconnects nor queues commands, and keeps no process alive. */
export interface Connection {
  connect(): Promise<unknown>;
  evaluate(script: string, keys: string[], args: string[]): Promise<unknown>;
  subscribe(channel: string, onMessage: (message: string) => void): Promise<unknown>;
  close(): void;
}

export interface Master {
  readonly database: number;
  createConnection(onDisconnect: (error: unknown) => void): Connection;
}

/** What a user's client points at: one node, a cluster, or a master that sentinels monitor. */
export interface Server {
  /** The client's own prefix, which we apply ourselves so that the channel gets it too. */
  readonly keyPrefix: unknown;
  /** Finds the master that currently serves `key`. All our keys are in one slot, so no other node matters. */
  locate(key: string, signal: AbortSignal): Master | Promise<Master>;
}

/** Clients are duck-typed, so that users need to install only one of the two libraries. */
export const hasMethods = (client: unknown, ...methods: string[]): boolean =>
  methods.every((method) => typeof Object(client)[method] === "function");

/** Resolves with the master that serves a key. All others reply with a MOVED redirect. */
export const findSlotOwner = <Node>(replies: Promise<Node>[]): Promise<Node> =>
  Promise.any(replies).catch(({ errors }: AggregateError) => {
    throw (
      errors.find((error) => !String(error.message).startsWith("MOVED")) ??
      new Error("No cluster master serves the hash slot")
    );
  });
