import { type HeaderSource, normalizeHeaders } from "./headers.ts";

/** What a thrown error says about a request. */
export type ErrorKind =
  | "timeout"
  | "network"
  /** It may be an outage, a mistyped host or a CORS rejection. */
  | "ambiguous"
  | "permanent";

const TIMEOUT_CODE = /^(ETIMEDOUT|UND_ERR_\w+_TIMEOUT)$/;
const NETWORK_CODE =
  /^(E(CONN|HOST|NET|ADDR|PIPE|AI_AGAIN|SERVFAIL|MFILE|NOBUFS)|UND_ERR_(SOCKET|INFO|RES_CONTENT|PRX_CONN)|ERR_(HTTP2|SOCKET|STREAM_PREMATURE)|HPE_|Connection|FailedToOpenSocket)/;
const UNSENT_CODE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|UND_ERR_PRX_CONN|ConnectionRefused)$/;
/** undici reports a proxy's response to CONNECT as an abort, with the status only in its message. */
const BUSY_PROXY = /^Proxy response \((408|429|50[0234])\)/;
/** A fault in the peer, or a corrupted record. The code differs between hosts, but OpenSSL's message does not. */
const TRANSIENT_TLS_ERROR = /alert internal error|bad record mac/;
const HTTP2_HEADER_CODE = /^ERR_HTTP2_(INVALID_(CONNECTION_HEADERS|HEADER_VALUE|PSEUDOHEADER)|HEADER_SINGLE_VALUE)$/;
/** What fetch itself rejects, which it reports as it does an outage. */
const FETCH_REJECTION =
  /redirect|certificate|scheme|bad port|integrity|proxy auth|(data|blob) URL|blob's|invalid method|content-encodings|request mode|not implemented|if cached|failed NetworkError/i;
/** The messages with which engines and Web IDL report a programming error. */
const PROGRAMMING_ERROR =
  /\b(is not|not an?|can(not|'t) (read|set|access|assign|convert|destructure|use|have|be)|construct\w*|invalid|illegal|must|expected|required|unsupported|undefined|null|already|unusable|disturbed|locked|circular|serialize|parse URL)\b/i;
const MAX_CAUSES = 8;

interface Cause {
  name?: unknown;
  message?: unknown;
  code?: unknown;
  syscall?: unknown;
  retryable?: unknown;
  cause?: unknown;
  errors?: unknown;
}

/** Returns an error and its causes, outermost first. */
function getCauseChain(error: unknown): Cause[] {
  const chain: Cause[] = [];
  for (let link = error; typeof link === "object" && link && chain.length < MAX_CAUSES; link = chain.at(-1)!.cause) {
    chain.push(link);
  }
  return chain;
}

/** A URL in a message must not be matched as its wording. */
const getMessageText = ({ message }: Cause): string => String(message).replace(/\S+:\/\/\S+/g, "");

const isProtocolFailure = ({ name, message }: Cause): boolean =>
  name === "HTTPParserError" || BUSY_PROXY.test(String(message)) || TRANSIENT_TLS_ERROR.test(String(message));

/** Classifies by code where the runtime provides one. Browsers, Deno and workerd provide only a message. */
export function getErrorKind(error: unknown): ErrorKind {
  const chain = getCauseChain(error);
  const [outer] = chain;
  if (outer?.name === "TimeoutError") return "timeout";
  if (outer?.retryable === true) return "network";
  if (chain.some(isProtocolFailure)) return "network";

  const code = chain.map((link) => link.code).find((code) => typeof code === "string");
  if (!code) return getKindByMessage(chain);
  if (TIMEOUT_CODE.test(code)) return "timeout";
  return NETWORK_CODE.test(code) ? "network" : code === "ENOTFOUND" ? "ambiguous" : "permanent";
}

function getKindByMessage(chain: Cause[]): ErrorKind {
  const [outer, inner] = chain;
  const text = chain.map(getMessageText).join(" ");
  if (/^network connection lost/i.test(text)) return "network";
  if (outer?.name !== "TypeError" || FETCH_REJECTION.test(text)) return "permanent";
  // Node's error for a 407 has an empty message.
  if (inner?.name === "Error" && inner.message === "") return "permanent";
  if (/dns error/.test(text)) return "ambiguous";
  if (/^(fetch failed|terminated|error (sending|reading))/.test(text)) return "network";
  // Each runtime has its own message for an outage, and no list of them stays complete.
  return PROGRAMMING_ERROR.test(getMessageText(outer)) ? "permanent" : "ambiguous";
}

/**
 * Whether HTTP/2 has rejected one of these headers. undici then fails every request on the connection with the same
 * error, and the others are worth a retry.
 */
export function isCausedByHeader(error: unknown, headers: HeaderSource | undefined): boolean {
  const cause = getCauseChain(error).find(({ code }) => HTTP2_HEADER_CODE.test(String(code)));
  if (!cause) return false;
  const name = /"([^"]+)"[^"]*$/.exec(String(cause.message))?.[1] ?? "";
  const value = normalizeHeaders(headers)[name.toLowerCase()];
  return cause.code === "ERR_HTTP2_HEADER_SINGLE_VALUE" ? !!value?.includes(",") : (value ?? "trailers") !== "trailers";
}

/** Whether a timeout expired while waiting for a response, as opposed to connecting or in the operating system. */
export const isResponseTimeout = (error: unknown): boolean =>
  !getCauseChain(error).some(({ code }) => code === "ETIMEDOUT" || code === "UND_ERR_CONNECT_TIMEOUT");

/** Whether an error shows that no connection was made. With redirects followed, that may have been a later hop. */
export function isConnectFailure(error: unknown): boolean {
  return getCauseChain(error).some(({ errors, code, syscall, message }) =>
    Array.isArray(errors)
      ? errors.length > 0 && errors.every(isConnectFailure)
      : syscall === "connect" || UNSENT_CODE.test(String(code)) || BUSY_PROXY.test(String(message)),
  );
}
