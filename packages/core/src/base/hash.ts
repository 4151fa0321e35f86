/** A 53-bit hash, from two multiplicative hashes in the style of FNV-1a. It is not cryptographic. */
export function hashString(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x85ebca6b) ^ (high >>> 15);
  }
  return ((high >>> 11) * 2 ** 32 + (low >>> 0)).toString(36);
}
