import { type AdapterName, adapters, consumeBody, type Send } from "../lib/adapters.ts";
import { type Comparison, compareSpeed } from "../lib/measure.ts";
import { createLauncher } from "../lib/remote.ts";
import { type Batch, runWorkerPool } from "../../simulation/load.ts";
import type * as Server from "./server.ts";

export interface Load extends Batch {
  size: number;
}

const withServer = createLauncher<typeof Server>(import.meta.resolve("./server.ts"));

/** Times rounds of one load through an adapter and through its bare host. */
export function measureThroughput(name: AdapterName, load: Load, rounds: number): Promise<Comparison> {
  return withServer(async (server) => {
    const origin = await server.listen(load.size);
    const createRound = (send: Send) => () =>
      runWorkerPool(load, async (index) => consumeBody(await send(`${origin}/items/${index}`), load.size));
    return compareSpeed(rounds, {
      bare: createRound(adapters[name].createBare()),
      ours: createRound(adapters[name].createBackoff({})),
    });
  });
}
