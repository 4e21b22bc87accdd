// `fetch` and `keep`, which change neither a world nor its lock.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import { hubOf } from "../../disk/home/hub-address.ts";
import { lockedFromHub, verdictsIn } from "../../disk/home/hub-supply.ts";
import { addToCache, type Pinned } from "../../disk/home/package-cache.ts";
import { keepRevoked, readNotes } from "../../disk/home/world-notes.ts";
import { WorldEdit } from "../../disk/world-edit.ts";
import { diagnosticAt } from "../../packages/documents/parse.ts";
import { quote } from "../../packages/documents/quote.ts";
import { LOCK_FILE } from "../../packages/lock/make-lock.ts";
import { manifestHash } from "../../packages/mod/read-package.ts";
import { chooseMods } from "../../packages/world/choose-mods.ts";
import { planWorld } from "../../packages/world/plan-world.ts";
import { type Verdicts, verdictOn } from "../../packages/world/verdicts.ts";
import type { Outcome } from "../outcome.ts";
import { HubClient } from "./hub-client.ts";
import { obtainAll } from "./resolve-on-hub.ts";

function requireListed(wanted: readonly Pinned[], verdicts: Verdicts, address: string): void {
  const unlisted = wanted.filter(({ hash }) => !verdicts.has(hash));
  if (unlisted.length === 0) return;
  throw new InputError(
    unlisted.map(({ id, version }) => {
      const message =
        `the hub at ${address} has never approved "${id}" ${version} as it is locked. Check ` +
        `the world's "hub", or run \`modyard update\`.`;
      return fileError(LOCK_FILE, "not-approved", message);
    }),
  );
}

/** Gets the hub's latest approvals, and whatever the lock names that the cache lacks. */
export async function fetchWorld(name: string, cwd: string): Promise<Outcome> {
  const edit = new WorldEdit(name, cwd);
  const { world } = edit.draft;
  const address = hubOf(world);
  if (address === undefined) {
    const lines = ["This world names no hub, so there is nothing to fetch."];
    return { warnings: [], lines, details: { fetched: [] } };
  }
  const hub = new HubClient(address);
  const verdicts = verdictsIn(await hub.approvals(), readNotes(edit.place).kept);
  const wanted = lockedFromHub(edit.oldLock, edit.localInput());
  requireListed(wanted, verdicts, address);
  const packages = await obtainAll(hub, wanted);
  const downloads = packages.filter(({ isNew }) => isNew);
  addToCache(downloads);

  edit.supply = { offers: packages.map(({ mod }) => mod), broken: [], verdicts };
  const { warnings } = planWorld(edit.input());
  const fetched = downloads.map(({ pinned }) => pinned);
  const lines = [
    ...fetched.map(({ id, version }) => `Fetched "${id}" ${version}.`),
    `The world has all that it needs from ${address}, and its latest approvals.`,
  ];
  return { warnings, lines, details: { fetched } };
}

/** Remembers that the owner wants the very package that the world loads, although it is revoked. */
export function keepMod(id: string, name: string, cwd: string): Outcome {
  const edit = new WorldEdit(name, cwd);
  const input = edit.input();
  const { world, verdicts } = input;
  if (world.value.curated) {
    const message =
      `a curated world cannot keep a revoked mod. Run \`modyard update\` or \`modyard ` +
      `remove\`, or take "curated" out to make the world private.`;
    throw new InputError([diagnosticAt(world, "/curated", "not-approved", message)]);
  }
  const offer = chooseMods(input).find(({ manifest }) => manifest.value.id === id);
  if (!offer || verdictOn(offer, verdicts)?.state !== "revoked") {
    const message = `the world loads no revoked mod ${quote(id)}, so there is nothing to decide.`;
    throw new InputError([diagnosticAt(world, "/mods", "not-revoked", message)]);
  }
  const hash = manifestHash(offer.manifestBytes);
  keepRevoked(edit.place, hash);
  const { version } = offer.manifest.value;
  const lines = [
    `This world keeps "${id}" ${version}, and will not warn of it again on this machine.`,
  ];
  return { warnings: [], lines, details: { kept: { id, version, hash } } };
}
