import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";

function encodeDer(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from(body.length < 128 ? [tag, body.length] : [tag, 0x81, body.length]), body]);
}
const encodeSequence = (...parts) => encodeDer(0x30, ...parts);

/** A fresh key with the minimal X.509 certificate that TLS accepts, so that no key need be checked in. */
export function createSelfSignedCertificate() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const ed25519 = encodeSequence(encodeDer(0x06, [43, 101, 112]));
  const name = encodeSequence(
    encodeDer(0x31, encodeSequence(encodeDer(0x06, [85, 4, 3]), encodeDer(0x0c, "loopback"))),
  );
  const validity = encodeSequence(encodeDer(0x17, "200101000000Z"), encodeDer(0x17, "491231000000Z"));
  const spki = publicKey.export({ type: "spki", format: "der" });
  const body = encodeSequence(encodeDer(0x02, [1]), ed25519, name, validity, name, spki);
  const certificate = encodeSequence(body, ed25519, encodeDer(0x03, [0], sign(null, body, privateKey)));
  return {
    key: privateKey.export({ type: "pkcs8", format: "pem" }),
    cert: new X509Certificate(certificate).toString(),
  };
}
