import { createServer as createHttpsServer } from "node:https";
import { connect, createServer } from "node:net";
import { describe, expect, test } from "vitest";
import { adaptersAndLite, getError } from "../support/adapters.ts";
import { createSelfSignedCertificate } from "../support/certificate.ts";
import { listen } from "../support/server.ts";

const ALERT_RECORD = 21;
const APPLICATION_DATA_RECORD = 23;
const FATAL = 2;

/** A server that responds to each ClientHello with a fatal alert (RFC 8446, 6). */
function serveAlert(description) {
  const record = Buffer.from([ALERT_RECORD, 3, 3, 0, 2, FATAL, description]);
  const server = createServer((socket) => socket.on("error", () => {}).once("data", () => socket.end(record)));
  return listen(server, "https");
}

/** A relay that flips a bit in the first encrypted record from a real TLS server. */
async function serveCorruptedRecord() {
  const { port } = await listen(createHttpsServer(createSelfSignedCertificate()));
  const relay = createServer((socket) => {
    const upstream = socket.on("error", () => {}).pipe(connect(port, "127.0.0.1").on("error", () => {}));
    upstream.once("data", (records) => {
      let offset = 0;
      while (records[offset] !== APPLICATION_DATA_RECORD) offset += 5 + records.readUInt16BE(offset + 3);
      records[offset + 5] ^= 1;
      socket.write(records);
    });
  });
  return listen(relay, "https");
}

describe.each(adaptersAndLite)("$name", ({ client }) => {
  test.each([
    ["retries an internal_error alert", () => serveAlert(80), 2],
    ["retries a bad_record_mac alert", () => serveAlert(20), 2],
    ["retries a corrupted record", serveCorruptedRecord, 2],
    ["does not retry a handshake_failure alert", () => serveAlert(40), 0],
    ["does not retry a protocol_version alert", () => serveAlert(70), 0],
  ])("%s", async (_, startServer, retryCount) => {
    const { send, getReasons } = client();
    await getError(send((await startServer()).url));
    expect(getReasons("retry")).toHaveLength(retryCount);
  });
});
