// What a mission borrows, and whether the shared world would lend it.
import { quote } from "../../documents/quote.ts";
import type { Definition } from "../documents/definition.ts";
import type { Place } from "../place.ts";
import { repeatsIn } from "../repeats.ts";
import { is, type Layer } from "./layer.ts";
import { isTemplate } from "./mission-params.ts";
import { checkAnchor } from "./placements.ts";
import { expectPlaced } from "./scene.ts";
import type { Site } from "./site.ts";

/** Only what is known to be another's, and not marked `leasable`. */
function isWithheld({ definition, scene, base }: Site, key: string): boolean {
  if (key.includes("#")) {
    const instance = scene.get(key);
    if (!instance || instance.definition.mod === definition.mod) return false;
    return is(instance.entry, "place") && instance.entry.lacks("leasable");
  }
  if (!base || base.mod === definition.mod) return false;
  const entry = base.value.registry?.find((one) => one?.id === key);
  return entry !== undefined && !entry.leasable;
}

function checkTarget(site: Site, lease: Place, target: string): void {
  const { definition, scene } = site;
  const named = site.registry?.has(target) ? undefined : scene.namedOutside(target);
  if (named) {
    const message = `${quote(target)} is a name, and a lease takes an id. Write ${quote(named.iid)}.`;
    lease.warn("/target", "unknown-anchor", message);
    return;
  }
  if (!target.includes("#") || isTemplate(target)) {
    checkAnchor(site, lease, "/target", target);
    return;
  }
  const instance = scene.need({ definition, view: lease, pointer: "/target" }, target);
  if (instance?.definition === definition) {
    const message = `${quote(target)} is in the mission's own layer, so it needs no lease. Remove this one.`;
    lease.error("/target", "own-lease", message);
  } else if (instance) {
    expectPlaced(lease, "/target", instance);
  }
}

export function checkLeases(mission: Definition<"mission">, site: Site): void {
  const leases = mission.items("leases");
  const targets = leases.map(({ value }) => value.target);
  for (const [index, target] of targets.entries()) {
    if (target === undefined) continue;
    checkTarget(site, leases[index], target);
    if (mission.value.placement !== "prefer_shared" || !isWithheld(site, target)) continue;
    leases[index].warn(
      "/target",
      "not-leasable",
      `the owner of ${quote(target)} has not marked it "leasable", so this mission will ` +
        'always be private. Set "placement" to "private_only", or lease something else.',
    );
  }
  for (const index of repeatsIn(targets)) {
    leases[index].error(
      "/target",
      "duplicate-item",
      `${quote(targets[index])} is leased twice. Keep one.`,
    );
  }
}

export function checkConsequences(site: Site, { entries }: Layer): void {
  for (const entry of entries) {
    if (entry.value.op === undefined) continue;
    if (entry.lacks("reset")) {
      entry.error(
        "",
        "missing-key",
        'a consequence outlasts the mission, so it needs "reset" to say for how long. Add it.',
      );
    }
    for (const key of ["target", "reg", "a", "b"]) {
      const changed = (entry.value as Record<string, unknown>)[key];
      if (typeof changed !== "string" || !isWithheld(site, changed)) continue;
      entry.warn(
        `/${key}`,
        "not-leasable",
        `the owner of ${quote(changed)} has not marked it "leasable", ` +
          "so this will never be written to the shared world. Remove it.",
      );
    }
  }
}
