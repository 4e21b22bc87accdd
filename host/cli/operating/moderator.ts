// The work of `moderate`. It goes through the API, so it works beside a running hub of either kind.
import validVersion from "semver/functions/valid.js";
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { placeAt } from "../../disk/file-access.ts";
import { readToken, TOKEN_VARIABLE, tokenFromEnvironment } from "../../hub/token.ts";
import {
  type Decision,
  HUB_PATHS,
  type HubInfo,
  type HubRelease,
  type QueuePage,
  type ReleaseState,
} from "../../packages/hub/api.ts";
import { isPublicKey } from "../../packages/signing/keys.ts";
import { parseRequest } from "../../packages/world/world-file.ts";
import type { Outcome, OutputOptions } from "../outcome.ts";
import { checkModId, HubLink } from "../publishing/hub-link.ts";
import { tableLines } from "../table.ts";

export interface ModeratorOptions extends OutputOptions {
  hub?: string;
  tokenFile?: string;
}

function parseRelease(text: string): [id: string, version: string] {
  const { id, range } = parseRequest(text);
  checkModId(id);
  const version = validVersion(range);
  if (version) return [id, version];
  const message = `name one release, such as "${id}@1.0.0".`;
  throw new InputError([fileError(text, "invalid-release", message)]);
}

function outcome(lines: string[], details: object): Outcome {
  return { warnings: [], lines, details };
}

/** Every method throws InputError. */
export class Moderator {
  readonly #hub: HubLink;

  constructor({ hub, tokenFile }: ModeratorOptions, cwd: string) {
    const token = tokenFile ? readToken(placeAt(cwd, tokenFile)) : tokenFromEnvironment();
    if (token === undefined) {
      const message = `moderating needs the hub's token. Name its file, such as modyard-hub/moderator.token, or put it in ${TOKEN_VARIABLE}.`;
      throw new InputError([fileError("--token-file", "no-token", message)]);
    }
    this.#hub = new HubLink(hub, token);
  }

  async queue(state: ReleaseState): Promise<Outcome> {
    const releases: HubRelease[] = [];
    for (let after: string | undefined = "0"; after !== undefined; ) {
      const query = new URLSearchParams({ state, after, limit: "100" });
      const page: QueuePage = await this.#hub.call("GET", `${HUB_PATHS.queue}?${query}`);
      if (!Array.isArray(page.releases)) throw this.#hub.notAHub();
      releases.push(...page.releases);
      after = page.next;
    }
    if (releases.length === 0) return outcome([`No release is ${state}.`], { releases });
    const rows = releases.map(({ id, version, uploaded, manifest }) => [
      `${id}@${version}`,
      uploaded.slice(0, "2000-01-01".length),
      manifest.title,
    ]);
    return outcome(tableLines([["Release", "Uploaded", "Title"], ...rows]), { releases });
  }

  async report(name: string): Promise<Outcome> {
    const { report, lines } = await this.#hub.report(...parseRelease(name));
    return outcome(lines, { report });
  }

  async decide(name: string, decision: Decision): Promise<Outcome> {
    const path = HUB_PATHS.decision(...parseRelease(name));
    const release = await this.#hub.call<HubRelease>("POST", path, decision);
    const { id, version, state, erased } = release;
    const files = erased ? ", and its files are erased" : "";
    return outcome([`"${id}" ${version} is ${state}${files}.`], { release });
  }

  async assign(id: string, owner: string): Promise<Outcome> {
    checkModId(id);
    if (!isPublicKey(owner)) {
      // It is neither quoted nor sent, in case it is the secret half.
      const message =
        'give a public key as `modyard keygen` prints it: "ed25519:" and 64 hex digits.';
      throw new InputError([fileError(id, "bad-signer", message)]);
    }
    await this.#hub.call("PUT", HUB_PATHS.owner(id), { owner });
    return outcome([`"${id}" now belongs to ${owner}.`], { id, owner });
  }

  async rotateKey(): Promise<Outcome> {
    const { key } = await this.#hub.call<HubInfo>("POST", HUB_PATHS.hubRotations);
    const backUp = "Clients will follow it. Back the hub up now: older backups lack this key.";
    return outcome([`The hub's key is now ${key}.`, backUp], { key });
  }
}
