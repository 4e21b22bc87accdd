// What a valid package says of itself.
import type { Capability } from "../../kernel/formats/capabilities.ts";
import type { MissionDocument } from "../../kernel/formats/documents.ts";
import { namespaceOf } from "../../kernel/formats/names.ts";
import { DESCRIPTORS, type Rating } from "../../kernel/formats/rules.ts";
import { declarationOf } from "../api/abi/check-module.ts";
import type { HostInterface } from "../api/abi/declaration.ts";
import { INTERFACES } from "../api/interfaces.ts";
import type { Mod } from "../packages/mod/mod.ts";
import type { ActiveMod } from "../packages/mod-set.ts";
import type { LoadedWorld } from "../packages/world/activate.ts";
import { permissionSentence, permissionsOf } from "../packages/world/grants.ts";
import { moduleOf } from "../runtime/check-code.ts";
import type { Contents, Permission } from "./report.ts";

/** The others, such as `clock.read`, only widen what a function may reach, which is not watched. */
const ADMITTING = new Set<string>(
  Object.values<HostInterface>(INTERFACES)
    .flatMap(({ functions }) => Object.values(functions))
    .flatMap(({ capabilities = [] }) => capabilities),
);

export function modIn({ mods }: LoadedWorld, id: string): Mod {
  return mods.find(({ manifest }) => manifest.value.id === id) as Mod;
}

export function ratingOf({ manifest, documents }: Mod): Rating {
  const missions = [...documents.values()]
    .map(({ value }) => Object(value) as MissionDocument)
    .filter(({ kind }) => kind === "mission");
  const levels = DESCRIPTORS.map((name) => [
    name,
    missions.reduce(
      (level, { descriptors }) => Math.max(level, descriptors?.[name] ?? 0),
      manifest.value.descriptors?.[name] ?? 0,
    ),
  ]);
  return Object.fromEntries(levels);
}

function permissionsIn(loaded: LoadedWorld, id: string, used: ReadonlySet<string>): Permission[] {
  const active = loaded.modSet.mods.find((mod) => mod.id === id) as ActiveMod;
  const imports = active.code ? moduleOf(active, active.code).imports : [];
  const imported = new Set<string>(
    imports.flatMap(({ module, name }) => declarationOf(module, name)?.capabilities ?? []),
  );
  const grants = loaded.world.value.grants ?? {};
  const granted = Object.hasOwn(grants, id) ? grants[id] : [];
  const useOf = (name: string): Permission["use"] => {
    if (used.has(name)) return "used";
    return imported.has(name) ? "imported" : "unused";
  };
  return permissionsOf(active).map((name) => ({
    name,
    sentence: permissionSentence(name),
    isGranted: granted.includes(name),
    ...(ADMITTING.has(name) && { use: useOf(name) }),
  }));
}

/** `checkCode` has passed the mod. */
export function contentsOf(
  loaded: LoadedWorld,
  id: string,
  used: ReadonlySet<Capability> = new Set(),
): Contents {
  const mod = modIn(loaded, id);
  const origins = loaded.validation.origins
    .map(({ vendor, items }) => ({
      vendor,
      items: items.filter((one) => namespaceOf(one.id) === id),
    }))
    .filter(({ items }) => items.length > 0);
  return {
    permissions: permissionsIn(loaded, id, used),
    touches: mod.manifest.value.touches ?? [],
    rating: ratingOf(mod),
    origins,
  };
}
