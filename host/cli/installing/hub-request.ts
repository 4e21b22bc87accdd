// One request to a hub that may be down, slow or hostile.
import { setTimeout as sleep } from "node:timers/promises";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { parseDocument } from "../../packages/documents/parse.ts";
import { quote } from "../../packages/documents/quote.ts";
import { megabytes } from "../../packages/files/limits.ts";

/** How long a hub may be silent. */
export const PATIENCE_MS = 20_000;
/** Without a least speed, a byte now and then would hold a command for ever. */
const LEAST_BYTES_PER_MS = 16;
const MAX_REFUSAL_BYTES = 64 * 1024;
const GONE = 410;
const TOO_MANY_REQUESTS = 429;
const MAX_TRIES = 3;
/** Verifying one large zip can outlast the hub's patience with an idle connection, unnoticed. */
const PLAIN_GET = { headers: { Connection: "close" } };

export interface HubRequest {
  address: string;
  path: string;
  /** What is being asked for, as messages name it. */
  what: string;
  maxBytes: number;
  patienceMs: number;
  /** For anything but a plain GET. */
  init?: Pick<RequestInit, "method" | "headers" | "body">;
  /** A refusal keeps the hub's own code and message, since the user has named this hub. */
  inItsOwnWords?: boolean;
}

function failure({ address }: HubRequest, code: string, message: string): InputError {
  return new InputError([fileError(address, code, message)]);
}

async function bodyOf(
  response: Response,
  request: HubRequest,
  onProgress: (bytes: number) => void,
): Promise<Uint8Array> {
  const maxBytes = response.ok ? request.maxBytes : MAX_REFUSAL_BYTES;
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    length += chunk.length;
    if (length > maxBytes && !response.ok) break;
    if (length > maxBytes) {
      const message = `the hub sent more than ${megabytes(maxBytes)} for ${request.what}, which is past the limit. Tell its operator.`;
      throw failure(request, "answer-too-large", message);
    }
    chunks.push(chunk);
    onProgress(length);
  }
  return Buffer.concat(chunks);
}

async function exchange(request: HubRequest): Promise<{ response: Response; body: Uint8Array }> {
  const { address, path, what, patienceMs, init = PLAIN_GET } = request;
  const startMs = performance.now();
  const stop = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const wait = (bytes: number): void => {
    const lateMs = Math.max(0, performance.now() - startMs - bytes / LEAST_BYTES_PER_MS);
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), Math.max(1, patienceMs - lateMs));
  };
  try {
    wait(0);
    // A redirect would let a hub aim this machine at any other address.
    const response = await fetch(address + path, {
      ...init,
      redirect: "manual",
      signal: stop.signal,
    });
    return { response, body: await bodyOf(response, request, wait) };
  } catch (error) {
    if (stop.signal.aborted) {
      const message = `the hub is too slow in sending ${what}. Try again later.`;
      throw failure(request, "hub-too-slow", message);
    }
    if (!(error instanceof TypeError)) throw error;
    const { code, message: cause } = (error.cause ?? error) as NodeJS.ErrnoException;
    const advice =
      cause === "bad port"
        ? "Browsers and Node refuse that port, so the hub must be run with another --port."
        : "Check the address, and that the hub is running.";
    const message = `the hub could not be reached for ${what}: ${cause || code}. ${advice}`;
    throw failure(request, "hub-unreachable", message);
  } finally {
    clearTimeout(timer);
  }
}

function refusalOf(
  request: HubRequest,
  { status, headers }: Response,
  body: Uint8Array,
): InputError {
  const { code, message } = Object(parseDocument("", body).parsed?.value);
  const isRefusal = typeof code === "string" && typeof message === "string";
  if (isRefusal && request.inItsOwnWords) return failure(request, code, message);
  if (status === GONE && code === "erased") {
    const advice =
      `a moderator has erased ${request.what} from the hub, for good. Run \`modyard remove\` ` +
      "on it, or on what needs it, and then add an approved version.";
    return failure(request, code, advice);
  }
  const location = headers.get("location");
  const answer = `the hub answered with status ${status} when asked for ${request.what}`;
  let rest = ". Check the address, or try again later.";
  if (typeof message === "string") rest = `, saying ${quote(message)}.`;
  if (location)
    rest = `, and pointed to ${quote(location)}. If it has moved, give its new address.`;
  return failure(request, "hub-refused", answer + rest);
}

/** Throws InputError. */
export async function askHub(request: HubRequest): Promise<Uint8Array> {
  for (let tries = 1; ; tries++) {
    const { response, body } = await exchange(request);
    if (response.ok) return body;
    const pauseMs = 1000 * Number(response.headers.get("retry-after") ?? Number.NaN);
    const isBrief = response.status === TOO_MANY_REQUESTS && pauseMs <= request.patienceMs;
    if (!isBrief || tries === MAX_TRIES) throw refusalOf(request, response, body);
    await sleep(Math.max(0, pauseMs));
  }
}
