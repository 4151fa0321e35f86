// Browsers have no node:assert.

export function assertEqual(actual: unknown, expected: unknown): void {
  const [actualJson, expectedJson] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (actualJson !== expectedJson) throw new Error(`Expected ${expectedJson}, got ${actualJson}`);
}

export function assertAtLeast(actual: number, minimum: number): void {
  if (!(actual >= minimum)) throw new Error(`Expected at least ${minimum}, got ${actual}`);
}

export function getRejection(promise: Promise<unknown>): Promise<Error> {
  return promise.then(
    () => Promise.reject(new Error("Expected a rejection")),
    (error: Error) => error,
  );
}
