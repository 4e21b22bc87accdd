// From a plan whose sources are compiled to what the runtime starts.
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import { expandRules } from "../../../kernel/formats/rules.ts";
import { fileLabel } from "../files/mod-files.ts";
import { checkModuleSize, modulePath, needsCompiling } from "../mod/code.ts";
import type { Mod } from "../mod/mod.ts";
import { withCode } from "../mod/read-source.ts";
import type { ActiveMod, ModCode, ModSet } from "../mod-set.ts";
import { Problems } from "../problems.ts";
import { limitsOf } from "./budgets.ts";
import { grantedProvides } from "./grants.ts";
import type { WorldPlan } from "./plan-world.ts";
import { settingsOf } from "./settings.ts";

export interface LoadedWorld extends WorldPlan {
  /** Its mods are in the same order as `mods`. */
  modSet: ModSet;
}

export function codeOf({ manifest, content, files }: Mod): ModCode | undefined {
  const path = modulePath(manifest.value);
  const bytes = content.get(path ?? "");
  if (path === undefined || !bytes) return undefined;
  const map = content.get(`${path}.map`);
  return {
    file: fileLabel(files.location, path),
    bytes,
    sourceMap: map && new TextDecoder().decode(map),
  };
}

function activeMod(mod: Mod, { world, bundle }: WorldPlan, loaded: Set<string>): ActiveMod {
  const manifest = mod.manifest.value;
  const related = new Set(Object.keys({ ...manifest.depends, ...manifest.optional }));
  return {
    id: manifest.id,
    version: manifest.version,
    official: bundle.isOfficial(mod),
    dependencies: [...related].filter((id) => loaded.has(id)).sort(byCodeUnit),
    capabilities: manifest.wasm?.caps.toSorted(byCodeUnit) ?? [],
    provides: grantedProvides(world.value, manifest).sort(byCodeUnit),
    limits: limitsOf(world.value, manifest),
    inherits: manifest.instances === "inherit",
    isGamemode: manifest.role === "gamemode",
    settings: settingsOf(world.value, manifest),
    code: codeOf(mod),
    content: mod.content,
  };
}

/** With `allowUnbuilt`, a source that has not been compiled has no `code`. Throws InputError. */
export function activate(plan: WorldPlan, { allowUnbuilt = false } = {}): LoadedWorld {
  const problems = new Problems();
  const mods = plan.mods.map((source) => {
    if (!needsCompiling(source)) return source;
    const { mod, diagnostics } = withCode(source);
    problems.add([...(allowUnbuilt ? [] : diagnostics), ...checkModuleSize(mod)]);
    return mod;
  });
  problems.stopOnError();

  const loaded = new Set(mods.map(({ manifest }) => manifest.value.id));
  const modSet: ModSet = {
    rules: expandRules(plan.world.value.components.rules),
    rewards: plan.world.value.rewards,
    base: plan.world.value.base,
    gamemode: plan.world.value.gamemode,
    mods: mods.map((mod) => activeMod(mod, plan, loaded)),
    catalogue: plan.validation.catalogue,
  };
  return { ...plan, mods, modSet };
}
