export type { MapConcurrentOptions } from "./arguments.ts";
export type { ItemContext, ItemResult } from "./batch.ts";
export { mapConcurrent } from "./map-concurrent.ts";
