import { setTimeout as sleep } from "node:timers/promises";
import { placeAt } from "../../disk/file-access.ts";
import { openPackage } from "../../disk/open-package.ts";
import { readKey } from "../../disk/signing-key.ts";
import { fileTooLarge } from "../../packages/files/limits.ts";
import { HUB_PATHS, type HubRelease, type ReleaseState } from "../../packages/hub/api.ts";
import { packMod, signMod } from "../../packages/mod/pack.ts";
import { DEFAULT_KEY_FILE } from "../commands/options.ts";
import type { OutputOptions } from "../outcome.ts";
import { shellWord } from "../shell-word.ts";
import type { Terminal } from "../terminal.ts";
import { HubLink } from "./hub-link.ts";

export interface PublishOptions extends OutputOptions {
  hub?: string;
  key?: string;
  wait: boolean;
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;

const STANDINGS: Record<ReleaseState, string> = {
  queued: "waits for its audit",
  failed: 'failed its audit. Mend it, raise "version" in mod.json, and publish that',
  pending: "passed its audit, and waits for a moderator",
  approved: "is approved, and players can install it",
  rejected: "was rejected",
  revoked: "was revoked",
};
const UNWELCOME: ReleaseState[] = ["failed", "rejected", "revoked"];

async function afterAudit(hub: HubLink, path: string): Promise<HubRelease> {
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(1.5 * pauseMs, LONGEST_PAUSE_MS)) {
    await sleep(pauseMs);
    const release = await hub.call<HubRelease>("GET", path);
    if (release.state !== "queued") return release;
  }
}

/** The file is left as it is. Publishing it again only shows where it stands. */
export async function publishPackage(
  name: string,
  options: PublishOptions,
  terminal: Terminal,
): Promise<void> {
  const { cwd } = terminal.surroundings;
  const hub = new HubLink(options.hub);
  const ignoreSignature = options.key !== undefined;
  const { mod, diagnostics } = openPackage(placeAt(cwd, name), { ignoreSignature });
  const { id, version } = mod.manifest.value;
  const keyFile = placeAt(cwd, options.key ?? DEFAULT_KEY_FILE);
  const { zip, hash } = packMod(mod.signature ? mod : signMod(mod, readKey(keyFile)));
  const { maxUploadBytes } = await hub.info();
  if (zip.length > maxUploadBytes) throw fileTooLarge(name, zip.length, maxUploadBytes);

  let release = await hub.call<HubRelease>("POST", HUB_PATHS.mods, zip);
  if (release.state === "queued" && options.wait) {
    terminal.note("The hub has it. Waiting for its audit, which goes on if you press Ctrl+C.");
    release = await afterAudit(hub, HUB_PATHS.release(id, version));
  }
  const { state, reason, erased } = release;
  if (release.hash !== hash || !Object.hasOwn(STANDINGS, state)) throw hub.notAHub();
  const audit = state === "queued" || erased ? undefined : await hub.report(id, version);
  const ok = !UNWELCOME.includes(state);
  if (!ok) terminal.exitCode = 1;

  if (options.json) {
    terminal.json({ ok, diagnostics, release, report: audit?.report ?? null });
    return;
  }
  terminal.diagnostics(diagnostics);
  for (const line of audit?.lines ?? []) terminal.print(line);
  // The hub's own recording is for moderators alone.
  if (state === "failed" && audit?.report.findings.some(({ recording }) => recording)) {
    terminal.print(`For a recording of the failure, run: modyard audit ${shellWord(name)}`);
  }
  terminal.print(
    `"${id}" ${version} ${STANDINGS[state]}${reason ? `: ${reason}` : "."}`,
    `${hub.address}/mods/${id}/${version}`,
  );
}
