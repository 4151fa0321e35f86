// Temporary Redis and Valkey servers on loopback, for the benchmark, the example and the tests.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const findExecutable = (...paths: string[]) => paths.find((path) => spawnSync(path, ["--version"]).status === 0);
/** Where scripts/install-system.sh installs it. */
const LOCAL_VALKEY = fileURLToPath(new URL("../.toolchain/valkey/bin/valkey-server", import.meta.url));

export const EXECUTABLES = {
  Redis: findExecutable("redis-server"),
  Valkey: findExecutable("valkey-server", LOCAL_VALKEY),
};
export const DEFAULT_EXECUTABLE = EXECUTABLES.Redis ?? EXECUTABLES.Valkey;

/** One run of a server, with no data, in a directory of its own. */
export class RedisProcess {
  readonly directory = mkdtempSync(join(tmpdir(), "redis-"));
  #child: ChildProcess | undefined;

  /** `settings` are the lines of its configuration. */
  async start(path: string | undefined, settings: string[], ...flags: string[]): Promise<this> {
    if (!path) throw new Error("Neither redis-server nor valkey-server is on PATH");
    const file = join(this.directory, "server.conf");
    writeFileSync(file, ["bind 127.0.0.1", ...settings].join("\n"));
    const child = (this.#child = spawn(path, [file, ...flags], {
      cwd: this.directory,
      stdio: ["ignore", "pipe", "inherit"],
    }));
    const cleanUp = () => {
      child.kill("SIGKILL");
      rmSync(this.directory, { recursive: true, force: true, maxRetries: 3 });
      process.off("exit", cleanUp);
    };
    process.once("exit", cleanUp);
    child.once("exit", cleanUp);

    let log = "";
    await new Promise<void>((resolve, reject) => {
      child.stdout.on("data", (text) => /ready to accept connections|\+monitor/i.test((log += text)) && resolve());
      child.once("close", () => reject(new Error(`${path} did not start:\n${log}`)));
    });
    return this;
  }

  /** Leaves its connections open and unresponsive. */
  suspend(): void {
    this.#child?.kill("SIGSTOP");
  }

  resume(): void {
    this.#child?.kill("SIGCONT");
  }

  async kill(): Promise<void> {
    const child = this.#child;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }
}

/** A server behind a relay, which holds the port while the server is down so that nothing else can take it. */
export class RedisServer {
  /** The milliseconds that the relay adds in each direction. */
  latency = 0;
  readonly #path: string | undefined;
  readonly #relay = createServer({ noDelay: true }, (client) => this.#relayConnection(client));
  #process: RedisProcess | undefined;

  private constructor(path: string | undefined) {
    this.#path = path;
  }

  static async start(path = DEFAULT_EXECUTABLE): Promise<RedisServer> {
    const server = new RedisServer(path);
    await once(server.#relay.listen(0, "127.0.0.1").unref(), "listening");
    await server.restart();
    return server;
  }

  get url(): string {
    return `redis://127.0.0.1:${(this.#relay.address() as AddressInfo).port}`;
  }

  /** The Unix socket of the current run, which bypasses the relay. */
  get socketPath(): string {
    return join(this.#process!.directory, "socket");
  }

  /** Restarts the server, with no data. */
  async restart(): Promise<void> {
    await this.kill();
    this.#process = await new RedisProcess().start(this.#path, ["port 0", "unixsocket socket", 'save ""']);
  }

  suspend(): void {
    this.#process?.suspend();
  }

  resume(): void {
    this.#process?.resume();
  }

  async kill(): Promise<void> {
    await this.#process?.kill();
  }

  /** Kills the server and frees the port. */
  async stop(): Promise<void> {
    await this.kill();
    this.#relay.close();
  }

  #relayConnection(client: Socket): void {
    const server = connect(this.socketPath);
    const schedule = (action: () => unknown) => (this.latency ? setTimeout(action, this.latency) : action());
    for (const [from, to] of [
      [client, server],
      [server, client],
    ] as const) {
      from.on("data", (bytes) => schedule(() => to.write(bytes)));
      from.on("close", () => schedule(() => to.destroySoon())).on("error", () => {});
    }
  }
}
