import { request } from "node:http";
import { setTimeout } from "node:timers/promises";
import { HUB_PATHS } from "../../../host/packages/hub/api.ts";

export const TOKEN = "a-token-for-the-moderators";
/** For `expect.poll`, on a machine that may be busy. */
export const PATIENT = { timeout: 60_000, interval: 20 };

/** Calls a hub's API. `observe` sees every answer. */
export function hubCaller(url: string, token = TOKEN, observe = (_call) => {}) {
  const asModerator = { authorization: `Bearer ${token}` };

  /** `send` is a zip, or a value to send as JSON. Gives `{status, headers, body}`. */
  async function call(method: string, path: string, send?, headers = {}) {
    const isZip = send instanceof Uint8Array;
    const type = send && { "content-type": isZip ? "application/zip" : "application/json" };
    const response = await fetch(url + path, {
      method,
      // An audit in this process can stall it until an idle connection is closed under a poll.
      headers: { ...(type ?? { connection: "close" }), ...headers },
      body: isZip ? send : JSON.stringify(send),
    });
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    const body = isJson ? await response.json() : new Uint8Array(await response.arrayBuffer());
    const answer = { status: response.status, headers: response.headers, body };
    await observe({ method, path, ...answer });
    return answer;
  }

  /** It leaves no idle connection for a poll to take up. */
  async function succeed(method: string, path: string, send?, headers = {}) {
    const { status, body } = await call(method, path, send, { connection: "close", ...headers });
    if (status >= 300) throw new Error(`${path} gave ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  const get = (path: string) => succeed("GET", path, undefined, asModerator);
  const upload = (zip: Uint8Array) => succeed("POST", HUB_PATHS.mods, zip);
  const decide = (id: string, version: string, action: string, reason?: string) =>
    succeed("POST", HUB_PATHS.decision(id, version), { action, reason }, asModerator);

  /** The release, once it has a verdict. */
  async function audited(id: string, version = "1.0.0") {
    for (let waitMs = 5; ; waitMs = Math.min(2 * waitMs, 200)) {
      const release = await get(HUB_PATHS.release(id, version));
      if (release.state !== "queued") return release;
      await setTimeout(waitMs);
    }
  }

  /** Uploads it, waits for its audit and approves it. */
  async function release(zip: Uint8Array) {
    const { id, version } = await upload(zip);
    await audited(id, version);
    return decide(id, version, "approve");
  }

  return { url, token, asModerator, call, get, upload, audited, decide, release };
}

/** An answer as its status and code, such as "403 name-taken". */
export const outcomeOf = ({ status, body }) => `${status} ${body.code ?? ""}`.trim();

/** Sends only the first `sentBytes` of an upload. `finish` sends the rest, and gives the status. */
export function slowUpload(url: string, zip: Uint8Array, sentBytes: number) {
  const headers = { "content-type": "application/zip", "content-length": zip.length };
  const upload = request(url + HUB_PATHS.mods, { method: "POST", headers, agent: false });
  const status = new Promise((resolve) => {
    upload.on("response", (response) => resolve(response.resume().statusCode));
    upload.on("error", () => resolve("cut off"));
  });
  return {
    sent: new Promise((resolve) => upload.write(zip.subarray(0, sentBytes), resolve)),
    status,
    abandon: () => upload.destroy(),
    finish() {
      upload.end(zip.subarray(sentBytes));
      return status;
    },
  };
}
