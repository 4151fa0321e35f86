import { checkArguments, type MapConcurrentOptions } from "./arguments.ts";
import { Batch, type ItemResult, type Mapper } from "./batch.ts";

/**
 * Runs `mapper` on each item of `source`, as many at a time as keep the queue of `options.client` short, and yields
 * each item's result. An item that fails is yielded as `rejected`, and does not end the batch.
 */
export function mapConcurrent<Input, Output>(
  source: Iterable<Input> | AsyncIterable<Input>,
  mapper: Mapper<Input, Output>,
  options: MapConcurrentOptions,
): AsyncGenerator<ItemResult<Input, Output>, void, undefined> {
  checkArguments(source, mapper, options);
  return new Batch(source, mapper, options).run();
}
