/** Copies a string that is to be retained. In V8 a substring keeps its whole source alive, which may be a caller's page. */
export const detachString = (text: string): string => JSON.parse(JSON.stringify(text));
