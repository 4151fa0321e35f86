// All that a test needs. The peers are in bench/lib/peers.ts, so that they are loaded only where they are compared.
export * from "./case.ts";
export * from "./clock.ts";
export * from "./contender.ts";
export * from "./dialects.ts";
export * from "./fleet/cases.ts";
export * from "./fleet/scenarios.ts";
export * from "./harm/cases.ts";
export * from "./harm/scenarios.ts";
export * from "./limited.ts";
export * from "./limiters.ts";
export * from "./load.ts";
export * from "./network.ts";
export * from "./random/trial.ts";
export * from "./sweep/draw.ts";
export * from "./sweep/families.ts";
export * from "./sweep/sweep.ts";
export * from "./upstreams.ts";
