// What `lock`, `add`, `remove` and `update` share: load the edited world, get consent, and write.
import { fileError, InputError } from "../../../kernel/formats/diagnostic.ts";
import type { Lockfile } from "../../../kernel/formats/documents.ts";
import { buildWorld } from "../../disk/build-world.ts";
import { addToCache } from "../../disk/home/package-cache.ts";
import type { WorldEdit } from "../../disk/world-edit.ts";
import { quoteList } from "../../packages/documents/quote.ts";
import { compareLocks, widenedPermissions } from "../../packages/lock/compare-locks.ts";
import { LOCK_FILE, makeLock } from "../../packages/lock/make-lock.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { permissionSentences } from "../../packages/world/grants.ts";
import { PRICE_TABLE_VERSION } from "../../sandbox/prices.ts";
import type { Consultation } from "../installing/consult-hub.ts";
import type { Outcome } from "../outcome.ts";
import { indented } from "../section.ts";
import type { Terminal } from "../terminal.ts";
import { compileLazily, requireSoundCode } from "./toolchain.ts";

/** By mod. */
type Permissions = Map<string, string[]>;

interface Consent {
  terminal: Terminal;
  yes?: boolean;
  /** Adding a mod accepts what it and its dependencies may do without a grant. */
  adding?: boolean;
}

function permissionLines(permissions: Permissions, verb: string): string[] {
  return [...permissions].flatMap(([id, names]) => [
    `"${id}" ${verb}:`,
    ...permissionSentences(names).map((sentence) => `  - ${sentence}`),
  ]);
}

function sentences(clauses: string[]): string[] {
  return clauses.map((clause) => `${clause}.`);
}

/** New grants, and whatever else goes beyond a lock that the user had accepted. */
function needingConsent(
  edit: WorldEdit,
  lock: Lockfile,
  granted: Permissions,
  consent: Consent,
): Permissions {
  const { oldLock } = edit;
  const wasLocked = new Set(oldLock?.mods.map(({ id }) => id));
  const widened = oldLock ? [...widenedPermissions(oldLock, lock)] : [];
  const needing = new Map(widened.filter(([id]) => !consent.adding || wasLocked.has(id)));
  for (const [id, grants] of granted)
    needing.set(id, [...new Set([...(needing.get(id) ?? []), ...grants])]);
  return needing;
}

async function obtain(
  permissions: Permissions,
  newOrigins: string[],
  { terminal, yes }: Consent,
  file: string,
): Promise<void> {
  if (yes || permissions.size + newOrigins.length === 0) return;
  const { surroundings } = terminal;
  terminal.note(
    ...sentences(newOrigins),
    ...permissionLines(permissions, "asks for new permissions"),
  );
  if (await surroundings.confirm?.("Allow them?")) return;

  const asked = [...permissions].map(
    ([id, names]) => `"${id}" asks for ${quoteList(names, "and")}`,
  );
  const outcome = surroundings.confirm
    ? "and that was declined. Nothing was changed."
    : "and nobody is here to answer. Nothing was changed. Run this in a terminal, or pass --yes to allow it.";
  const message = `${[...newOrigins, ...asked].join("; ")}, ${outcome}`;
  throw new InputError([fileError(file, "needs-consent", message)]);
}

function changeLines(before: Lockfile | undefined, after: Lockfile): string[] {
  if (!before) return after.mods.map(({ id, version }) => `"${id}" ${version}`);
  return compareLocks(before, after).map(({ text }) => text);
}

/** A first lock passes over the official mods, or the town's would bury the one that is added. */
function gainedLines(
  before: Lockfile | undefined,
  after: Lockfile,
  { bundle }: LoadedWorld,
): string[] {
  const gained = widenedPermissions(before, after);
  const told = new Map([...gained].filter(([id]) => before || !bundle.reserves(id)));
  const rest =
    told.size < gained.size ? ["`modyard check` lists what the official mods may do."] : [];
  return [...permissionLines(told, "may now"), ...rest];
}

interface RelockOptions {
  /** With it, the grants that the mods ask for are added. Without, a missing one is an error. */
  consent?: Consent;
  consultation?: Consultation;
  /** The lock of the world as it is being hosted, whose permissions are not told again. */
  running?: Lockfile;
}

export async function relock(
  edit: WorldEdit,
  { consent, consultation, running }: RelockOptions = {},
): Promise<Outcome> {
  const { downloads = [], newOrigins = [], notes = [] } = consultation ?? {};
  const granted = consent ? edit.grantRequests() : new Map();
  const loaded = await buildWorld(edit.input(), { compile: compileLazily });
  const warnings = await requireSoundCode(loaded);
  const lock = makeLock(loaded, PRICE_TABLE_VERSION);
  if (consent) {
    const permissions = needingConsent(edit, lock, granted, consent);
    await obtain(permissions, newOrigins, consent, loaded.world.file);
  }
  addToCache(downloads);
  edit.save(lock);

  const changes = changeLines(edit.oldLock, lock);
  const lines = [
    ...downloads.map(({ pinned }) => `Fetched "${pinned.id}" ${pinned.version} from the hub.`),
    changes.length > 0 ? `Wrote ${LOCK_FILE}:` : `${LOCK_FILE} is up to date.`,
    ...indented(changes),
    ...gainedLines(running ?? edit.oldLock, lock, loaded),
    ...sentences(newOrigins),
    ...notes,
  ];
  return { warnings, lines, details: { lock } };
}
