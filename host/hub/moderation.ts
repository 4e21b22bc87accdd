import { withCommas } from "../../kernel/formats/figures.ts";
import { quoteList } from "../packages/documents/quote.ts";
import {
  DECISIONS,
  type Decision,
  type HubRelease,
  type ReleaseState,
} from "../packages/hub/api.ts";
import { approvedDependencies } from "./audits/dependencies.ts";
import { MAX_LISTED_RELEASES } from "./limits.ts";
import type { Store } from "./open-store.ts";
import { Refusal } from "./refusal.ts";
import { deleteBlob } from "./store/blobs.ts";
import type { Sql } from "./store/database.ts";
import { advanceList, lockList } from "./store/identity.ts";
import { lockName } from "./store/names.ts";
import { countReleases, isListed, requireRelease } from "./store/releases.ts";
import { deleteAudit } from "./store/reports.ts";
import { indexMod } from "./store/search.ts";

type Manifest = HubRelease["manifest"];

interface Move {
  from: ReleaseState[];
  /** Left out if the state stays. */
  to?: ReleaseState;
  needsReason?: true;
}

/** Nothing leads from `failed` to `approved` but an audit, nor out of the list once in it. */
const MOVES: Record<Decision["action"], Move> = {
  approve: { from: ["pending", "rejected", "revoked", "approved"], to: "approved" },
  reject: { from: ["pending", "rejected"], to: "rejected", needsReason: true },
  revoke: { from: ["approved", "revoked"], to: "revoked", needsReason: true },
  reaudit: { from: ["failed", "pending"], to: "queued" },
  erase: { from: ["failed", "rejected", "revoked"] },
};

/** Those that would change the release, for a page to offer. */
export function openDecisions({ state, erased }: HubRelease): Decision["action"][] {
  const isOpen = ({ from, to }: Move): boolean => from.includes(state) && to !== state;
  return erased ? [] : DECISIONS.filter((action) => isOpen(MOVES[action]));
}

export function refuseErased({ id, version, erased }: HubRelease): void {
  if (erased)
    throw new Refusal("erased", `a moderator has erased the files of "${id}" ${version}.`);
}

function checkMove(release: HubRelease, action: Decision["action"], reason?: string): void {
  const { from, to, needsReason } = MOVES[action];
  if (needsReason && !reason) {
    throw new Refusal("bad-request", `give a reason to ${action} a release. Players will read it.`);
  }
  if (!from.includes(release.state)) {
    const states = quoteList(from.filter((state) => state !== to));
    const message = `"${release.id}" ${release.version} is ${release.state}. To ${action} a release, it must be ${states}.`;
    throw new Refusal("wrong-state", message);
  }
  if (to && to !== release.state) refuseErased(release);
}

async function checkApproval({ bundle }: Store, sql: Sql, release: HubRelease): Promise<void> {
  const { problem } = await approvedDependencies(sql, bundle, release);
  if (problem) throw new Refusal("unmet-dependency", `nobody could install it: ${problem}`);
  if (isListed(release)) return;
  if ((await countReleases(sql, "approved", "revoked")) < MAX_LISTED_RELEASES) return;
  const message = `a hub can approve at most ${withCommas(MAX_LISTED_RELEASES)} releases.`;
  throw new Refusal("limit-reached", message);
}

/** Still a manifest, for whatever lists releases, but with none of the author's own words. */
function erasedManifest({ format, kind, id, version, role }: Manifest): Manifest {
  const erased = { title: "Erased", authors: ["Unknown"], license: "NOASSERTION", engine: "*" };
  return { format, kind, id, version, ...erased, role };
}

async function erase(sql: Sql, { hash, blob, manifest }: HubRelease): Promise<void> {
  await sql.query("UPDATE hub.releases SET erased = true, manifest = $2 WHERE hash = $1", [
    hash,
    JSON.stringify(erasedManifest(manifest)),
  ]);
  await deleteBlob(sql, blob);
  await deleteAudit(sql, hash);
}

/** The state, the search index and the list's number change together. */
export async function decide(
  store: Store,
  id: string,
  version: string,
  { action, reason: given }: Decision,
): Promise<HubRelease> {
  const reason = given?.replace(/[\p{Cc}\s]+/gu, " ").trim() || undefined;
  const decided = await store.database.transaction(async (sql) => {
    // Workers move only a queued release, and moderators never do, so no row of one is locked.
    await lockList(sql);
    // Otherwise an upload of the same package could put back a zip that is being erased.
    await lockName(sql, id);
    const release = await requireRelease(sql, id, version);
    checkMove(release, action, reason);
    if (action === "approve") await checkApproval(store, sql, release);

    const { to = release.state } = MOVES[action];
    const keptReason = action === "erase" ? release.reason : undefined;
    await sql.query(
      `UPDATE hub.releases SET state = $2, reason = $3,
         changed = CASE WHEN state = $2 THEN changed ELSE now() END
       WHERE hash = $1`,
      [release.hash, to, reason ?? keptReason ?? null],
    );
    if (action === "erase") await erase(sql, release);
    if (action === "reaudit") {
      await deleteAudit(sql, release.hash);
      await store.queue.add(sql, release.hash);
    }

    const result = await requireRelease(sql, id, version);
    if (isListed(result)) {
      await indexMod(sql, id);
      await advanceList(sql);
    }
    return result;
  });
  store.queue.announce();
  return decided;
}
