// What the layer itself costs beside its peers, with no network: time for a success, and heap for a waiting call.
import { createLauncher } from "../lib/remote.ts";
import { printMeasures } from "./measures.ts";
import type * as Successes from "./successes.ts";
import type * as Waiting from "./waiting.ts";

const successes = createLauncher<typeof Successes>(import.meta.resolve("./successes.ts"));
const heap = createLauncher<typeof Waiting>(import.meta.resolve("./waiting.ts"));

// fetch-retry reads no header and keeps no state. It is the floor, and not the peer to be held against.
const fetchCall = (variant: Successes.Variant) => ({
  take: () => successes((time) => time.fetchCall(variant)),
  against: "ofetch",
});

await printMeasures([
  { title: "fetch from `lite`, ns", ...fetchCall("lite"), threshold: 1 },
  { title: "fetch, ns", ...fetchCall("plain"), threshold: 2 },
  // No peer reads a quota, so this threshold allows for the reading.
  { title: "fetch with OpenAI's quota headers, ns", ...fetchCall("quotas"), threshold: 2.5 },
  {
    title: "undici interceptor, ns",
    take: () => successes((time) => time.dispatch()),
    against: "undici retry",
    threshold: 3,
  },
  { title: "A whole ky call, ns", take: () => successes((time) => time.kyCall()), against: "ky", threshold: 2 },
  {
    title: "A whole axios call, ns",
    take: () => successes((time) => time.axiosCall()),
    against: "axios-retry",
    threshold: 1.3,
  },
  { title: "`retrier.run()`, ns", take: () => successes((time) => time.retrier()), against: "cockatiel", threshold: 3 },
  {
    title: "A waiting retry, bytes",
    take: () => heap(({ waiting }) => waiting()),
    against: "cockatiel",
    threshold: 1.75,
  },
]);
