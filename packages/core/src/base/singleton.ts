/** Returns one value for the whole process, which may have loaded two builds or two versions of this package. */
export const getSingleton = <T>(name: string, initial: T): T =>
  ((globalThis as Record<symbol, unknown>)[Symbol.for(`backoff-fetch.${name}`)] ??= initial) as T;
