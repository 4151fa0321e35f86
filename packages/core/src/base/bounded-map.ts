/** Sets an entry as the newest of a map. Past `maxSize` it deletes the oldest, and returns that one's value. */
export function setBounded<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  value: Value,
  maxSize: number,
): Value | undefined {
  map.delete(key);
  if (map.set(key, value).size <= maxSize) return undefined;
  const [oldestKey, oldestValue] = map.entries().next().value!;
  map.delete(oldestKey);
  return oldestValue;
}
