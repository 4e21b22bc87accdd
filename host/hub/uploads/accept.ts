import { withCommas } from "../../../kernel/formats/figures.ts";
import { megabytes } from "../../packages/files/limits.ts";
import type { HubRelease } from "../../packages/hub/api.ts";
import { auditDependencies } from "../audits/dependencies.ts";
import { MAX_MANIFEST_BYTES, MAX_MANIFEST_BYTES_PER_MOD, MAX_RELEASES_PER_MOD } from "../limits.ts";
import type { Store } from "../open-store.ts";
import { busy, Refusal } from "../refusal.ts";
import { blobOf, putBlob } from "../store/blobs.ts";
import type { Sql } from "../store/database.ts";
import { claimName } from "../store/names.ts";
import { countReleases, findRelease, requireRelease } from "../store/releases.ts";
import type { Inspection, Intact } from "./inspect.ts";

export interface Accepted {
  release: HubRelease;
  /** False if the hub had this very package already. */
  isNew: boolean;
}

function checkPackage({ bundle }: Store, inspection: Inspection): Required<Intact> {
  if ("diagnostics" in inspection) {
    throw new Refusal("invalid-package", "the upload is not an intact package.", inspection);
  }
  const { manifest, signer } = inspection;
  if (bundle.reserves(manifest.id)) {
    const message = `the id "${manifest.id}" is reserved for an official mod. Give yours another.`;
    throw new Refusal("reserved-name", message);
  }
  if (!signer) {
    const message = "a hub takes only signed packages. Run `modyard sign` on it.";
    throw new Refusal("unsigned", message);
  }
  if (Buffer.byteLength(JSON.stringify(manifest)) > MAX_MANIFEST_BYTES) {
    const most = `${MAX_MANIFEST_BYTES / 1024} KB`;
    const message = `without its "content", mod.json may take at most ${most} on a hub. Shorten its lists.`;
    throw new Refusal("too-large", message);
  }
  return { ...inspection, signer };
}

async function checkRoom(sql: Sql, id: string, maxQueued: number): Promise<void> {
  if ((await countReleases(sql, "queued")) >= maxQueued) {
    throw busy("too many uploads are waiting for their audit");
  }
  const [{ count, bytes }] = await sql.query<{ count: number; bytes: number }>(
    `SELECT count(*)::integer AS count, sum(octet_length(manifest))::integer AS bytes
     FROM hub.releases WHERE id = $1`,
    [id],
  );
  if (count < MAX_RELEASES_PER_MOD && bytes < MAX_MANIFEST_BYTES_PER_MOD) return;
  const versions = `${withCommas(MAX_RELEASES_PER_MOD)} versions of a mod`;
  const manifests = `${megabytes(MAX_MANIFEST_BYTES_PER_MOD)} of manifests`;
  const message = `a hub keeps at most ${versions}, with ${manifests}. Go on under a new id.`;
  throw new Refusal("limit-reached", message);
}

async function acceptAgain(sql: Sql, known: HubRelease, { hash, zip }: Intact): Promise<Accepted> {
  if (known.hash !== hash) {
    const cause = `"${known.id}" ${known.version} is published already, and a version is never replaced`;
    const message = `${cause}. Raise "version" in mod.json, and pack it again.`;
    throw new Refusal("version-exists", message);
  }
  if (!known.erased && blobOf(zip).blob === known.blob) await putBlob(sql, zip);
  return { release: known, isNew: false };
}

/** The name, the zip, the release and its job are stored in one transaction, or none of them is. */
export async function acceptUpload(
  store: Store,
  inspection: Inspection,
  maxQueued: number,
): Promise<Accepted> {
  const upload = checkPackage(store, inspection);
  const { manifest, hash, signer, zip } = upload;
  const { id, version } = manifest;
  const accepted = await store.database.transaction(async (sql) => {
    await claimName(sql, id, signer);
    const known = await findRelease(sql, id, version);
    if (known) return acceptAgain(sql, known, upload);
    await checkRoom(sql, id, maxQueued);
    // Its audit would fail, and use the version up.
    const { problem } = await auditDependencies(sql, store.bundle, upload);
    if (problem) throw new Refusal("unmet-dependency", problem);

    const { blob, bytes } = await putBlob(sql, zip);
    await sql.query(
      `INSERT INTO hub.releases (hash, id, version, blob, bytes, signer, manifest, state)
       VALUES ($1, $2, $3, $4, $5, $6, $7, 'queued')`,
      [hash, id, version, blob, bytes, signer, JSON.stringify(manifest)],
    );
    await store.queue.add(sql, hash);
    return { release: await requireRelease(sql, id, version), isNew: true };
  });
  store.queue.announce();
  return accepted;
}
