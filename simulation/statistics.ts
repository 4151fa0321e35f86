export const getSum = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

export const getMean = (values: number[]): number => getSum(values) / values.length;

/** The unbiased sample variance, or 0 for a single value. */
export function getVariance(values: number[]): number {
  const mean = getMean(values);
  return getSum(values.map((value) => (value - mean) ** 2)) / Math.max(1, values.length - 1);
}

/** `fraction` is from 0 to 1. */
export function getQuantile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))] ?? NaN;
}

/** The percentage of `items` that match `predicate`. */
export function getPct<Item>(items: Item[], predicate: (item: Item) => boolean): number {
  return (100 * items.filter(predicate).length) / items.length;
}
