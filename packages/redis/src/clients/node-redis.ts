import { type Connection, findSlotOwner, hasMethods, type Master, type Server } from "./server.ts";

/** From `createClient` of the package `redis`, 5 or later. */
export interface NodeRedisClient {
  readonly options?: { database?: number; keyPrefix?: unknown; socket?: object } | undefined;
  duplicate(overrides?: never): unknown;
  unref(): void;
  destroy(): void;
}

/** From `createCluster`. */
export interface NodeRedisCluster {
  readonly masters: readonly unknown[];
  duplicate(overrides?: never): unknown;
  nodeClient(node: never): unknown;
}

/** From `createSentinel`. */
export interface NodeRedisSentinel {
  readonly isReady: boolean;
  getMasterNode(): unknown;
}

interface Client extends NodeRedisClient {
  on(event: "error", listener: (error: unknown) => void): unknown;
  connect(): Promise<unknown>;
  sendCommand(args: string[]): Promise<unknown>;
  subscribe(channel: string, listener: (message: string) => void): Promise<unknown>;
}

// A cluster and a sentinel have no public accessor for their options. These members are in the library's declarations.

interface Cluster extends Pick<Client, "on" | "connect" | "destroy"> {
  readonly _options: { rootNodes: object[]; keyPrefix?: unknown; defaults?: { socket?: object } };
  readonly masters: readonly { client?: Client }[];
  duplicate(overrides: object): Cluster;
  nodeClient(node: object): Promise<Client>;
}

interface Sentinel extends NodeRedisSentinel {
  readonly _keyPrefix?: unknown;
  _execute<Result>(isReadonly: boolean, use: (master: Client) => Promise<Result>): Promise<Result>;
}

export function adaptNodeRedis(client: unknown): Server | undefined {
  if (hasMethods(client, "duplicate", "nodeClient")) {
    const cluster = client as Cluster;
    if (!cluster._options)
      throw new TypeError("client is a cluster that does not expose its options: update redis to 5.12 or later");
    const { keyPrefix } = cluster._options;
    return { keyPrefix, locate: (key, signal) => locateInCluster(cluster, key, signal) };
  }
  if (hasMethods(client, "getMasterNode", "_execute")) {
    const sentinel = client as Sentinel;
    return { keyPrefix: sentinel._keyPrefix, locate: () => locateBySentinel(sentinel) };
  }
  if (!hasMethods(client, "duplicate", "unref", "destroy")) return undefined;
  return { keyPrefix: (client as Client).options?.keyPrefix, locate: () => describeMaster(client as Client) };
}

/** Queries through a duplicate: the user's client learns of a failover only when a command of its own is redirected. */
async function locateInCluster(cluster: Cluster, key: string, signal: AbortSignal): Promise<Master> {
  const { rootNodes, defaults } = cluster._options;
  const knownNodes = cluster.masters.flatMap(({ client }) => (client ? { socket: client.options?.socket } : []));
  const cleanup = new AbortController();
  const copy = cluster.duplicate({
    rootNodes: [...rootNodes, ...knownNodes],
    defaults: {
      ...defaults,
      socket: { ...defaults?.socket, reconnectStrategy: false, signal: AbortSignal.any([signal, cleanup.signal]) },
    },
    minimizeConnections: true,
    clientSideCache: undefined,
  });
  copy.on("error", () => {});
  try {
    await copy.connect();
    return await findSlotOwner(
      copy.masters.map(async (node) => {
        const master = await copy.nodeClient(node);
        await master.sendCommand(["EXISTS", key]);
        return describeMaster(master);
      }),
    );
  } finally {
    destroyClient(copy);
    cleanup.abort();
  }
}

/** The user's client follows the sentinels' announcements, so it knows the master without sending anything. */
function locateBySentinel(sentinel: Sentinel): Promise<Master> {
  if (!sentinel.isReady) throw new Error("The sentinel client is not connected");
  return sentinel._execute(false, async (master) => describeMaster(master));
}

function describeMaster(client: Client): Master {
  return {
    database: client.options?.database ?? 0,
    createConnection: (onDisconnect) => createConnection(client, onDisconnect),
  };
}

function createConnection(client: Client, onDisconnect: (error: unknown) => void): Connection {
  // `destroy` does not reach a socket that is still connecting, but a signal does.
  const closing = new AbortController();
  const copy = client.duplicate({
    socket: { ...client.options?.socket, reconnectStrategy: false, socketTimeout: undefined, signal: closing.signal },
    disableOfflineQueue: true,
    clientSideCache: undefined,
    // The user's type mapping could turn our replies into buffers.
    commandOptions: undefined,
  } as never) as Client;
  copy.on("error", onDisconnect);
  copy.unref();
  return {
    connect: () => copy.connect(),
    evaluate: (script, keys, args) => copy.sendCommand(["EVAL", script, String(keys.length), ...keys, ...args]),
    subscribe: (channel, onMessage) => copy.subscribe(channel, (message) => onMessage(message)),
    close() {
      destroyClient(copy);
      closing.abort();
    },
  };
}

function destroyClient(client: Pick<Client, "destroy">): void {
  try {
    client.destroy();
  } catch {
    // It throws if a connection is lost already, but only after it has stopped its ping timer.
  }
}
