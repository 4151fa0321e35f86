// Bodies are untrusted, so values are read by path, and an unexpected shape gives an empty value instead of an error.

/** Parses a string or its UTF-8 bytes. Returns `undefined` for any other type, and for invalid JSON. */
export function parseJson(body: unknown): unknown {
  const isBytes = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
  try {
    return JSON.parse(isBytes ? new TextDecoder().decode(body as ArrayBuffer) : (body as string));
  } catch {
    return undefined;
  }
}

export const getValue = (root: unknown, ...path: string[]): unknown =>
  path.reduce((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], root);

export function getString(root: unknown, ...path: string[]): string {
  const value = getValue(root, ...path);
  return typeof value === "string" ? value : "";
}

/** Returns `NaN` unless the value is a finite, non-negative number. */
export function getNumber(root: unknown, ...path: string[]): number {
  const value = getValue(root, ...path);
  return typeof value === "number" && value >= 0 && value < Infinity ? value : NaN;
}

export function getArray(root: unknown, ...path: string[]): unknown[] {
  const value = getValue(root, ...path);
  return Array.isArray(value) ? value : [];
}

/**
 * Calls `visit` with each primitive under `root` and its property name, which is "" for an array element.
 * It is iterative, because the nesting depth is unbounded.
 */
export function visitLeaves(root: unknown, visit: (value: unknown, key: string) => void): void {
  const stack: object[] = [[root]];
  for (let parent = stack.pop(); parent; parent = stack.pop()) {
    const visitChild = (value: unknown, key: string) =>
      typeof value === "object" && value ? stack.push(value) : visit(value, key);
    if (Array.isArray(parent)) for (const value of parent) visitChild(value, "");
    else for (const [key, value] of Object.entries(parent)) visitChild(value, key);
  }
}
