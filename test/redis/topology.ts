// Real clusters and sentinels. A node that fails is suspended and not killed, so that it keeps its port.
import { randomInt } from "node:crypto";
import { expect } from "vitest";
import { RedisProcess } from "../../bench/redis-server.ts";
import { addCleanup, createNodeRedis, DOCUMENTED_ACL, DOCUMENTED_CLUSTER_ACL, waitUntil } from "./setup.ts";

export const PASSWORD = "hunter2";
/** Stores connect as this user, so that the manual's ACL is tested in each topology. */
export const CREDENTIALS = { username: "worker", password: PASSWORD };
const defineUser = (rules) => `user ${CREDENTIALS.username} on >${PASSWORD} ${rules.join(" ")}`;
const host = "127.0.0.1";
const BASE_SETTINGS = [
  `requirepass ${PASSWORD}`,
  `masterauth ${PASSWORD}`,
  'save ""',
  "repl-diskless-sync-delay 0",
  "hz 100",
];
export const CLUSTER_SETTINGS = [
  ...BASE_SETTINGS,
  "cluster-enabled yes",
  defineUser([...DOCUMENTED_ACL, ...DOCUMENTED_CLUSTER_ACL]),
];

/** Nodes announce their ports, so none can be behind a relay. The range leaves room for a cluster's bus, 10,000 higher. */
export async function startNode(executable, settings, ...flags) {
  for (let attempt = 1; ; attempt++) {
    const port = randomInt(10_000, 20_000);
    const process = await new RedisProcess()
      .start(executable, [`port ${port}`, ...settings], ...flags)
      .catch((error) => {
        if (attempt === 10) throw error;
      });
    if (!process) continue;
    addCleanup(() => process.kill());
    const options = { socket: { host, port }, RESP: 2, password: flags.length ? undefined : PASSWORD };
    // A failover disconnects a node's clients, so each request uses a new connection.
    async function runCommand(...args) {
      const admin = await createNodeRedis(options)
        .on("error", () => {})
        .connect();
      return admin.sendCommand(args.map(String)).finally(() => admin.destroy());
    }
    return { address: { host, port }, process, runCommand };
  }
}

const waitForReplication = (node) =>
  waitUntil(async () => expect(await node.runCommand("INFO", "replication")).toContain("master_link_status:up"));

/** Three masters, and a replica of the one that serves `key`. */
export async function startCluster(executable, key) {
  const nodes = await Promise.all([1, 2, 3, 4].map(() => startNode(executable, CLUSTER_SETTINGS)));
  const [replica, ...masters] = nodes;
  const size = Math.ceil(16_384 / masters.length);
  // A takeover wins only with the highest epoch, which the replica might not learn from gossip in time.
  await replica.runCommand("CLUSTER", "SET-CONFIG-EPOCH", nodes.length);
  for (const [index, master] of masters.entries()) {
    await master.runCommand("CLUSTER", "SET-CONFIG-EPOCH", index + 1);
    await master.runCommand("CLUSTER", "ADDSLOTSRANGE", index * size, Math.min((index + 1) * size, 16_384) - 1);
  }
  for (const [index, node] of nodes.entries()) {
    for (const other of nodes.slice(0, index)) await node.runCommand("CLUSTER", "MEET", host, other.address.port);
  }
  const owner = masters[Math.floor((await replica.runCommand("CLUSTER", "KEYSLOT", key)) / size)];
  const ownerId = await owner.runCommand("CLUSTER", "MYID");
  await waitUntil(() => replica.runCommand("CLUSTER", "REPLICATE", ownerId));
  await waitForReplication(replica);
  for (const node of nodes) {
    await waitUntil(async () => expect(await node.runCommand("CLUSTER", "INFO")).toContain("cluster_state:ok"));
  }
  return { owner, replica, others: masters.filter((master) => master !== owner) };
}

/** A master, its replica and a sentinel that monitors them as "main". */
export async function startSentinel(executable) {
  const settings = [...BASE_SETTINGS, defineUser(DOCUMENTED_ACL)];
  const master = await startNode(executable, settings);
  const replica = await startNode(executable, [...settings, `replicaof ${host} ${master.address.port}`]);
  await waitForReplication(replica);
  const sentinel = await startNode(
    executable,
    [
      `sentinel monitor main ${host} ${master.address.port} 1`,
      `sentinel auth-pass main ${PASSWORD}`,
      "sentinel down-after-milliseconds main 1500",
    ],
    "--sentinel",
  );
  await waitUntil(async () =>
    expect((await sentinel.runCommand("SENTINEL", "REPLICAS", "main")).flat()).toContain("ok"),
  );
  return { master, replica, sentinel };
}
