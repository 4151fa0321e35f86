const MAX_CACHE_SIZE = 256;

/** Caches a pure function of strings that recur, such as header names. */
export function memoize<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      if (results.size >= MAX_CACHE_SIZE) results.clear();
      results.set(text, (result = compute(text)));
    }
    return result;
  };
}
