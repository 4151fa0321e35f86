// What each feature adds to a call, with no network.
import { createLauncher } from "../lib/remote.ts";
import type * as Features from "./features.ts";
import { printMeasures } from "./measures.ts";
import type * as Successes from "./successes.ts";

const successes = createLauncher<typeof Successes>(import.meta.resolve("./successes.ts"));
const features = createLauncher<typeof Features>(import.meta.resolve("./features.ts"));

await printMeasures([
  {
    title: "A retrier with `limit` / `cost` too / `priority` too, ns",
    take: () => features((time) => time.retrier()),
    against: "plain",
  },
  ...(["fetch", "ky", "undici", "axios"] as const).flatMap((host) =>
    (["small", "large"] as const).map((size) => ({
      title: `A ${size} POST by ${host}, with \`limit\` / \`cost\` too / \`priority\` too / a preset, ns`,
      take: () => features((time) => time.adapted(host, size)),
      against: "plain",
    })),
  ),
  {
    title: "`stats()` when idle / with 10,000 calls in one line / in 100, ns",
    take: () => features((time) => time.stats()),
  },
  { title: "`retry()`, ns", take: () => successes((time) => time.loneRetry()), against: "cockatiel" },
  ...(["signal", "timeout", "credential"] as const).map((variant) => ({
    title: `fetch with a ${variant}, ns`,
    take: () => successes((time) => time.fetchCall(variant)),
    against: "ofetch",
  })),
  {
    title: "fetch after one 503, ns",
    take: () => successes((time) => time.afterFailure()),
    against: "plain",
    threshold: 2,
  },
]);
