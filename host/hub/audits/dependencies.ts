// Which of the hub's releases another one is audited with. The bundle supplies the rest.
import lessThan from "semver/functions/lt.js";
import type { AuditRequest } from "../../audit/request.ts";
import type { Bundle } from "../../packages/bundle.ts";
import { megabytes } from "../../packages/files/limits.ts";
import type { HubRelease } from "../../packages/hub/api.ts";
import { explain } from "../../packages/resolve/explain.ts";
import type { Problem, Release } from "../../packages/resolve/problem.ts";
import { resolve } from "../../packages/resolve/resolve.ts";
import { MAX_DEPENDENCIES, MAX_DEPENDENCY_BYTES, MAX_MANIFEST_BYTES_PER_MOD } from "../limits.ts";
import { readBlob } from "../store/blobs.ts";
import type { Sql } from "../store/database.ts";
import { isListed, releasesOfMod } from "../store/releases.ts";

type Dependent = Pick<HubRelease, "manifest" | "signer">;
type Found = { releases: HubRelease[]; problem?: undefined } | { problem: string };

const TOO_MANY = `it needs more mods and versions than a hub will search: at most ${MAX_DEPENDENCIES} mods, directly or not.`;
const MAX_SEARCHED_BYTES = 4 * MAX_MANIFEST_BYTES_PER_MOD;

/** Every release that the manifest could lead to, or nothing if there are too many. */
async function candidatesFor(
  sql: Sql,
  bundle: Bundle,
  manifest: Release,
  isUsable: (release: HubRelease) => boolean,
): Promise<HubRelease[] | undefined> {
  const candidates: HubRelease[] = [];
  const wanted = new Set(Object.keys(manifest.depends ?? {}));
  let searchedBytes = 0;
  for (const id of wanted) {
    if (id === manifest.id || bundle.reserves(id)) continue;
    for (const release of (await releasesOfMod(sql, id)).filter(isUsable)) {
      candidates.push(release);
      searchedBytes += JSON.stringify(release.manifest).length;
      for (const needed of Object.keys(release.manifest.depends ?? {})) wanted.add(needed);
    }
    if (wanted.size > MAX_DEPENDENCIES || searchedBytes > MAX_SEARCHED_BYTES) return undefined;
  }
  return candidates;
}

async function resolveAmong(
  sql: Sql,
  bundle: Bundle,
  manifest: Release,
  isUsable: (release: HubRelease) => boolean,
): Promise<Found> {
  const candidates = await candidatesFor(sql, bundle, manifest, isUsable);
  if (!candidates) return { problem: TOO_MANY };
  const known: Release[] = [
    manifest,
    ...candidates.map((release) => release.manifest),
    ...[...bundle.offers.values()].map((offer) => offer.manifest.value),
  ];
  const problem: Problem<Release> = {
    requests: [{ id: manifest.id, range: "*" }],
    releasesOf: (id) => known.filter((release) => release.id === id),
    engine: bundle.engine,
  };
  const resolution = resolve(problem);
  if (resolution.outcome === "too-hard") return { problem: TOO_MANY };
  if (resolution.outcome === "impossible") {
    const where = "among this hub's approved mods, or in the bundle";
    const advice = "Check the id, or have that mod published and approved first.";
    return { problem: explain(resolution.facts, problem, { where, advice, knownIds: [] }).message };
  }
  const releases = candidates.filter((one) => resolution.releases.get(one.id) === one.manifest);
  const bytes = releases.reduce((total, release) => total + release.bytes, 0);
  if (bytes <= MAX_DEPENDENCY_BYTES) return { releases };
  return { problem: `its dependencies come to more than ${megabytes(MAX_DEPENDENCY_BYTES)}.` };
}

/** What a player would be given with it. */
export function approvedDependencies(sql: Sql, bundle: Bundle, of: Dependent): Promise<Found> {
  return resolveAmong(sql, bundle, of.manifest, ({ state }) => state === "approved");
}

/** Approved ones if they will do, and otherwise also its publisher's own that await a decision. */
export async function auditDependencies(sql: Sql, bundle: Bundle, of: Dependent): Promise<Found> {
  const approved = await approvedDependencies(sql, bundle, of);
  if (approved.problem === undefined) return approved;
  const isUsable = ({ state, signer }: HubRelease): boolean =>
    state === "approved" || (signer === of.signer && (state === "queued" || state === "pending"));
  return resolveAmong(sql, bundle, of.manifest, isUsable);
}

/** A dependency that has gone since the upload is left for the audit to name. */
export async function auditRequestFor(
  sql: Sql,
  bundle: Bundle,
  release: HubRelease,
): Promise<AuditRequest> {
  const previous = (await releasesOfMod(sql, release.id)).find(
    (one) => isListed(one) && !one.erased && lessThan(one.version, release.version),
  );
  const dependencies = new Map<string, Uint8Array>();
  for (const dependent of previous ? [release, previous] : [release]) {
    const found = await auditDependencies(sql, bundle, dependent);
    for (const one of found.problem === undefined ? found.releases : []) {
      if (!dependencies.has(one.hash)) dependencies.set(one.hash, await readBlob(sql, one));
    }
  }
  return {
    zip: await readBlob(sql, release),
    dependencies: [...dependencies.values()],
    previous: previous && (await readBlob(sql, previous)),
  };
}
