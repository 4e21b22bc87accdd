import { groupBy } from "../../../../kernel/collections/lists-by-key.ts";
import { describeCycle, findCycles } from "../cycles.ts";
import type { Definition } from "../documents/definition.ts";
import { checkWiring } from "./connections.ts";
import { checkEntry, type Wiring } from "./entries.ts";
import { checkJoin } from "./joins.ts";
import { is, type Layer } from "./layer.ts";
import { checkLoops } from "./loops.ts";
import { isTemplate } from "./mission-params.ts";
import { NameIndex } from "./name-index.ts";
import type { Instance, Scene } from "./scene.ts";
import type { Site } from "./site.ts";

export type Setting = Omit<Site, "definition">;

/** A mod's overlays share their names. A base's and a mission's are their own. */
function scopeOf(definition: Definition): unknown {
  return definition.kind === "overlay" ? definition.mod : definition;
}

function checkParents(scene: Scene): void {
  const parentOf = ({ parent }: Instance): Instance[] =>
    [scene.instances.get(parent?.iid ?? "") ?? []].flat();
  for (const cycle of findCycles(scene.instances.values(), parentOf)) {
    const path = describeCycle(cycle.map(({ iid }) => iid));
    cycle[0].parent?.view.error(
      "/parent",
      "parent-cycle",
      `this instance is its own ancestor: ${path}. Remove one "parent".`,
    );
  }
}

function isRegistryId(target: string): boolean {
  return !target.includes("#") && !isTemplate(target);
}

function indexNames(
  layers: readonly Layer[],
  instances: readonly Instance[],
  { scene, leases, isLasting, hasBrokenLease = false }: Setting,
): NameIndex {
  const leased = [...((!isLasting && leases?.keys()) || [])]
    .filter((target) => !isRegistryId(target))
    .map((target) => scene.get(target));
  const isBroken = ({ definition, entries }: Layer): boolean =>
    (entries.length === 0 && !definition.isSound()) ||
    entries.some((entry) => ["/op", "/iid", "/name", "/set"].some((key) => !entry.isSound(key)));
  const isOpen =
    hasBrokenLease || leased.some((one) => !one?.entry.isSound("/name")) || layers.some(isBroken);
  return new NameIndex([...instances, ...leased.filter((one) => one !== undefined)], isOpen);
}

/** Checks layers given in merge order. Returns the names of each layer's scope, in that order. */
export function checkScene(layers: readonly Layer[], setting: Setting): NameIndex[] {
  const { scene, classes } = setting;
  const sites = layers.map(({ definition }) => ({ ...setting, definition }));
  const wirings = layers.map(({ entries }, n): Wiring[] =>
    entries.flatMap((entry) => checkEntry(sites[n], entry) ?? []),
  );

  const byScope = ({ definition }: Instance | Layer): unknown => scopeOf(definition);
  const instancesByScope = groupBy(scene.instances.values(), byScope);
  const layersByScope = groupBy(layers, byScope);
  const namesByScope = new Map<unknown, NameIndex>();
  for (const [scope, own] of layersByScope) {
    const instances = instancesByScope.get(scope) ?? [];
    const names = indexNames(own, instances, setting);
    namesByScope.set(scope, names);
    checkLoops(instances, names, classes);
  }

  const indexes = layers.map(
    ({ definition }) => namesByScope.get(scopeOf(definition)) as NameIndex,
  );
  for (const [n, { entries }] of layers.entries()) {
    for (const entry of entries) if (is(entry, "weld", "link")) checkJoin(sites[n], entry);
    for (const wiring of wirings[n]) checkWiring(wiring, indexes[n]);
  }
  checkParents(scene);
  scene.leaveOutDependants();
  return indexes;
}
