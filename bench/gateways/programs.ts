// Real gateways on loopback, each in front of a backend. They never limit `/ready`.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export interface Listener {
  origin: string;
  close(): unknown;
}

/** Starts a gateway in front of the backend at this origin. */
export type Gateway = (backend: string) => Promise<Listener>;

type Configure = (context: { address: string; directory: string; file: string }) => { args: string[]; config: string };

const START_TIMEOUT_MS = 20_000;
const POLL_MS = 50;

export const isInstalled = (command: "nginx" | "traefik"): boolean =>
  spawnSync(command, [command === "nginx" ? "-v" : "version"]).status === 0;

/** Holds a port that a program can bind too, so that no other process can take it in between. It needs Linux. */
async function reservePort() {
  const server = createServer((_request, response) => response.writeHead(503, { connection: "close" }).end());
  await once(server.listen({ host: "127.0.0.1", port: 0, reusePort: true }), "listening");
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, release: () => server.close() };
}

async function isReady(origin: string): Promise<boolean> {
  const response = await fetch(`${origin}/ready`);
  await response.body?.cancel();
  return response.ok;
}

async function startGateway(command: string, configure: Configure): Promise<Listener> {
  const { address, release } = await reservePort();
  const directory = mkdtempSync(join(tmpdir(), "gateway-"));
  const file = join(directory, "gateway.yml");
  const { args, config } = configure({ address, directory, file });
  writeFileSync(file, config);
  const child = spawn(command, args, { stdio: ["ignore", "ignore", "inherit"] });
  const exit = once(child, "exit").catch(console.error);
  const origin = `http://${address}`;
  async function close() {
    child.kill();
    await exit;
    rmSync(directory, { recursive: true });
  }

  try {
    for (let waitedMs = 0; waitedMs < START_TIMEOUT_MS && child.exitCode === null; waitedMs += POLL_MS) {
      if (await isReady(origin).catch(() => false)) return { origin, close };
      await sleep(POLL_MS);
    }
  } finally {
    release();
  }
  await close();
  throw new Error(`${command} did not start`);
}

const TEMP_PATHS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];

/** `zone` goes in the `http` block, and `limit` in the location. */
function createNginx(zone: string, limit: string): Gateway {
  return (backend) =>
    startGateway("nginx", ({ address, directory, file }) => ({
      args: ["-p", directory, "-c", file, "-e", "stderr"],
      config: `
        ${process.getuid?.() === 0 ? "user root;" : ""}
        daemon off; master_process off; pid nginx.pid; error_log stderr crit;
        events { worker_connections 4096; }
        http {
          access_log off;
          ${TEMP_PATHS.map((name) => `${name}_temp_path ${directory};`).join(" ")}
          ${zone};
          server {
            listen ${address} reuseport backlog=4096;
            location /ready { return 200; }
            location / { ${limit}; proxy_pass ${backend}; }
          }
        }`,
    }));
}

/** nginx's leaky bucket, which rejects with 503 unless it is given another status. */
export const createNginxLimitReq = (perSecond: number, burst: number, status = 503): Gateway =>
  createNginx(
    `limit_req_zone $binary_remote_addr zone=one:1m rate=${perSecond}r/s`,
    `limit_req zone=one burst=${burst} nodelay; limit_req_status ${status}`,
  );

export const createNginxLimitConn = (concurrent: number): Gateway =>
  createNginx("limit_conn_zone $binary_remote_addr zone=one:1m", `limit_conn one ${concurrent}`);

export function createTraefik(middleware: object): Gateway {
  return (backend) =>
    startGateway("traefik", ({ address, file }) => ({
      args: [
        `--entrypoints.web.address=${address}`,
        "--entrypoints.web.reuseport=true",
        `--providers.file.filename=${file}`,
        "--global.checknewversion=false",
        "--global.sendanonymoususage=false",
      ],
      config: JSON.stringify({
        http: {
          routers: {
            ready: { rule: "Path(`/ready`)", service: "app" },
            app: { rule: "PathPrefix(`/v1`)", service: "app", middlewares: ["limit"] },
          },
          middlewares: { limit: middleware },
          services: { app: { loadBalancer: { servers: [{ url: backend }] } } },
        },
      }),
    }));
}
