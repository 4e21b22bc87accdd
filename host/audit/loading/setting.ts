// The world that a package is played in.
import { InputError } from "../../../kernel/formats/diagnostic.ts";
import type { ModManifest, WorldDocument } from "../../../kernel/formats/documents.ts";
import { CORE_MOD, namespaceOf } from "../../../kernel/formats/names.ts";
import type { Bundle } from "../../packages/bundle.ts";
import { selecting } from "../../packages/mod/code.ts";
import type { Mod } from "../../packages/mod/mod.ts";
import type { Offer, Shelf } from "../../packages/mod/offer.ts";
import { activate, type LoadedWorld } from "../../packages/world/activate.ts";
import { flatWorldWith } from "../../packages/world/flat-world.ts";
import { planWorld } from "../../packages/world/plan-world.ts";
import { Props } from "./props.ts";

export interface Setting {
  loaded: LoadedWorld;
  /** The audited mod's id. */
  subject: string;
  /** The id of the mod that the audit made for it to meet. */
  props: string;
}

/** With its dependencies, as `check` loads it. Throws InputError. */
export function loadAlone(
  mods: Offer[],
  shelf: Shelf,
  bundle: Bundle,
  world?: Partial<WorldDocument>,
): LoadedWorld {
  return activate(planWorld(flatWorldWith(mods, shelf, bundle, world).input));
}

function holds({ content = [] }: ModManifest, kind: string): boolean {
  return content.some((row) => row.kind === kind);
}

function hostsSessions({ wasm }: ModManifest): boolean {
  return wasm?.caps.includes("session.host") ?? false;
}

function baseIn({ manifest, documents }: Mod): string | undefined {
  if (manifest.value.id === CORE_MOD) return undefined;
  const values = [...documents.values()].map(({ value }) => Object(value));
  return values.find(({ kind }) => kind === "base")?.id;
}

/** Reads the one file, since the whole mod is verified when it loads. */
function bundledBase({ offers }: Bundle): string | undefined {
  for (const [id, { manifest, files }] of offers) {
    const path = manifest.value.content?.find(({ kind }) => kind === "base")?.path;
    if (id === CORE_MOD || path === undefined) continue;
    return JSON.parse(new TextDecoder().decode(files.select(selecting(path)).get(path))).id;
  }
  return undefined;
}

/**
 * Its own, or one of a mod that it needs. A mod that serves all the others has nothing to work on
 * by itself, so it gets the bundle's.
 */
function baseFor(subject: ModManifest, { mods, bundle }: LoadedWorld): string | undefined {
  const needed = mods.flatMap((mod) => baseIn(mod) ?? []).at(-1);
  const servesOthers = hostsSessions(subject) || (subject.provides ?? []).length > 0;
  if (needed || !servesOthers) return needed;
  return bundledBase(bundle);
}

/** Missions need a runner, which their mod need not name. */
function runnersFor(subject: ModManifest, { mods, bundle }: LoadedWorld): string[] {
  const hasRunner = mods.some(({ manifest }) => hostsSessions(manifest.value));
  if (hasRunner || !holds(subject, "mission")) return [];
  const manifests = [...bundle.offers.values()].map(({ manifest }) => manifest.value);
  return manifests.filter(hostsSessions).map(({ id }) => id);
}

function loadWithProps(
  subject: Offer,
  props: Props,
  shelf: Shelf,
  bundle: Bundle,
  world: Partial<WorldDocument>,
): LoadedWorld {
  for (;;) {
    const offer = props.offer();
    try {
      return loadAlone(
        [subject, offer],
        { ...shelf, offers: [offer, ...shelf.offers] },
        bundle,
        world,
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Some classes need more than default values.
      const errors = error.diagnostics.filter(({ severity }) => severity === "error");
      if (!props.drop(errors.map(({ file }) => file))) throw error;
    }
  }
}

/** `alone` is what `loadAlone` gave. Throws InputError if the mod does not fit its own base. */
export function settingFor(subject: Offer, shelf: Shelf, alone: LoadedWorld): Setting {
  const manifest = subject.manifest.value;
  const props = new Props(manifest, alone.modSet);
  const base = baseFor(manifest, alone);
  const company = { ...(base && { base }), mods: runnersFor(manifest, alone) };
  const settingIn = (world: Partial<WorldDocument>): Setting => ({
    loaded: loadWithProps(subject, props, shelf, alone.bundle, world),
    subject: manifest.id,
    props: props.id,
  });
  try {
    return settingIn(company);
  } catch (error) {
    // It may refuse company that it never asked for, such as by `conflicts`.
    const isOwnBase = base !== undefined && namespaceOf(base) === manifest.id;
    if (!(error instanceof InputError) || isOwnBase) throw error;
    return settingIn({});
  }
}
