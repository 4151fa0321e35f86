// Runs a module in a process of its own, so that a server takes no time from its client, and one measurement leaves no
// garbage or compiled code to the next.
import { fork } from "node:child_process";
import { once } from "node:events";

export type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** Starts a process, and passes it to `use` as the module's functions, to be called one at a time. Then it ends it. */
export type Launcher<Module> = <T>(use: (remote: Remote<Module>) => Promise<T>) => Promise<T>;

export function createLauncher<Module>(moduleUrl: string): Launcher<Module> {
  return async (use) => {
    const child = fork(new URL("remote-host.ts", import.meta.url), [moduleUrl], { serialization: "advanced" });
    const exit = once(child, "exit");
    const call = async (name: string, args: unknown[]) => {
      child.send({ name, args });
      const reply = await Promise.race([once(child, "message"), exit.then(() => undefined)]);
      if (!reply) throw new Error(`${moduleUrl} ended during ${name}()`);
      return (reply[0] as { result: unknown }).result;
    };
    const get =
      (_: object, name: string) =>
      (...args: unknown[]) =>
        call(name, args);
    try {
      return await use(new Proxy({}, { get }) as Remote<Module>);
    } finally {
      child.kill();
      await exit;
    }
  };
}
