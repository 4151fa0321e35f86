const normalizeNewlines = (text: string): string => text.replace(/\r\n?|\n/g, "\r\n");
const quoteName = (name: string): string => `"${name.replace(/[\r\n"]/g, encodeURIComponent)}"`;

/**
 * Encodes a form by the HTML standard, so that it has the same bytes whenever it is sent. A host would generate a new
 * boundary each time, and `Response` would have to read the files into memory. The boundary must be in lower
 * case, as the type of a Blob is.
 */
export function encodeMultipart(form: FormData, boundary: string): Blob {
  const parts: BlobPart[] = [];
  for (const [name, value] of form) {
    parts.push(`--${boundary}\r\nContent-Disposition: form-data; name=${quoteName(normalizeNewlines(name))}`);
    if (typeof value === "string") parts.push(`\r\n\r\n${normalizeNewlines(value)}\r\n`);
    else {
      const type = value.type || "application/octet-stream";
      parts.push(`; filename=${quoteName(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, "\r\n");
    }
  }
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}
