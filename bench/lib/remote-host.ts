// The other end of remote.ts. An error is left unhandled, so that it is printed and ends the process.
const loading: Promise<Record<string, (...args: unknown[]) => unknown>> = import(process.argv[2]!);

process.on("message", async ({ name, args }: { name: string; args: unknown[] }) => {
  process.send!({ result: await (await loading)[name]!(...args) });
});
process.on("disconnect", () => process.exit());
