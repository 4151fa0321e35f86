import { type Connection, findSlotOwner, hasMethods, type Master, type Server } from "./server.ts";

/** A `Redis`, with or without `sentinels`, or a `Cluster` of the package `ioredis`, 5 or later. */
export interface IoRedisClient {
  readonly options: { keyPrefix?: unknown };
  readonly status: string;
  duplicate(overrides?: never): unknown;
  disconnect(): void;
}

interface Connectable {
  disconnect(): void;
  on(event: string, listener: (...args: never[]) => void): unknown;
  connect(): Promise<unknown>;
}

interface Client extends Connectable {
  readonly options: { keyPrefix?: unknown; db?: number; host?: string; port?: number };
  readonly stream: { unref(): void };
  duplicate(overrides: object): Client;
  call(command: string, ...args: string[]): Promise<unknown>;
  subscribe(channel: string): Promise<unknown>;
}

interface Cluster extends Connectable {
  readonly options: { keyPrefix?: unknown; redisOptions?: object };
  readonly startupNodes: unknown[];
  duplicate(startupNodes?: unknown[], overrides?: object): Cluster;
  nodes(role?: "master"): Client[];
}

/** By default, disconnecting waits two seconds for a server that may never respond. */
const OVERRIDES = { lazyConnect: true, keyPrefix: "", disconnectTimeout: 0 };

export function adaptIoRedis(client: unknown): Server | undefined {
  if (!hasMethods(client, "duplicate", "call", "disconnect")) return undefined;
  const { keyPrefix } = (client as IoRedisClient).options;
  if (!hasMethods(client, "nodes")) return { keyPrefix, locate: () => describeMaster(client as Client) };
  return { keyPrefix, locate: (key, signal) => locateInCluster(client as Cluster, key, signal) };
}

/** Queries through a duplicate: the user's client may not know of a failover yet. */
async function locateInCluster(cluster: Cluster, key: string, signal: AbortSignal): Promise<Master> {
  const knownNodes = cluster.nodes().map(({ options: { host, port } }) => ({ host, port }));
  const copy = cluster.duplicate([...cluster.startupNodes, ...knownNodes], {
    ...OVERRIDES,
    redisOptions: { ...cluster.options.redisOptions, ...OVERRIDES },
    clusterRetryStrategy: null,
    clusterNodeRetryStrategy: null,
    shardedSubscribers: false,
  });
  const disconnect = () => copy.disconnect();
  copy.on("error", () => {});
  signal.addEventListener("abort", disconnect);
  try {
    await copy.connect();
    return await findSlotOwner(
      copy.nodes("master").map((node) => node.call("exists", key).then(() => describeMaster(node))),
    );
  } finally {
    signal.removeEventListener("abort", disconnect);
    disconnect();
  }
}

function describeMaster(client: Client): Master {
  return {
    database: client.options.db ?? 0,
    createConnection: (onDisconnect) => createConnection(client, onDisconnect),
  };
}

/** With `sentinels` among its options, the copy asks them for the master as it connects. */
function createConnection(client: Client, onDisconnect: (error: unknown) => void): Connection {
  const copy = client.duplicate({
    ...OVERRIDES,
    retryStrategy: null,
    sentinelRetryStrategy: null,
    // It would keep the process alive. A master that is demoted disconnects its clients anyway.
    failoverDetector: false,
    role: "master",
    enableOfflineQueue: false,
    enableAutoPipelining: false,
  });
  copy.on("error", onDisconnect);
  copy.on("close", () => onDisconnect(new Error("The connection has closed")));
  copy.on("connect", () => copy.stream.unref());
  return {
    connect: () => copy.connect(),
    evaluate: (script, keys, args) => copy.call("eval", script, String(keys.length), ...keys, ...args),
    subscribe(channel, onMessage) {
      copy.on("message", (_channel: string, message: string) => onMessage(message));
      return copy.subscribe(channel);
    },
    close: () => copy.disconnect(),
  };
}
