// Walks a layer's entries in order, checking each and keeping the scene's instances up to date.

import type { Connection } from "../../../../kernel/formats/documents.ts";
import { quote } from "../../documents/quote.ts";
import type { Place } from "../place.ts";
import type { View } from "../view.ts";
import { type Entry, is } from "./layer.ts";
import { checkAnchor, checkPlacement, checkReset, type Placement } from "./placements.ts";
import type { Ports } from "./ports.ts";
import { expectPlaced, type Instance } from "./scene.ts";
import type { Site } from "./site.ts";
import { checkTouch, isForeign, isUnowned, TERRAIN } from "./touches.ts";

/** Connections as an entry wrote them. They are checked once every name is known. */
export interface Wiring {
  site: Site;
  source?: Instance;
  classId?: string;
  /** In place of the class's. */
  outputs?: Ports;
  conns: View<Connection>[];
}

/** An owner's wiring and identity, which no other mod may change. */
const OWNER_ONLY = ["class", "name", "conns", "parent"] as const;

/** Checks a placement's keys, and writes them onto the instance if this scene holds it. */
function apply(site: Site, entry: Place, view: Placement, instance: Instance | undefined): Wiring {
  const { definition, scene } = site;
  const { name, parent } = view.value;
  const classId = view.lacks("class") ? instance?.classId : view.value.class;
  const conns = view.items("conns");
  checkPlacement(site, view, classId);
  if (parent !== undefined) {
    const pointer = `${view.pointer.slice(entry.pointer.length)}/parent`;
    const found = scene.need({ definition, view: entry, pointer }, parent);
    if (found) expectPlaced(view, "/parent", found);
  }
  if (instance && scene.instances.has(instance.iid)) {
    instance.classId = classId;
    instance.name = name ?? instance.name;
    if (parent !== undefined) instance.parent = { iid: parent, view };
    if (!view.lacks("conns")) instance.conns = conns;
  }
  return { site, source: instance, classId, conns };
}

/** In a mission's layer, connections on a leased instance are added to its owner's. */
function addsWires({ leases, isLasting }: Site): boolean {
  return leases !== undefined && !isLasting;
}

function onlyAddsWires(site: Site, entry: Entry<"modify" | "remove">): boolean {
  if (!addsWires(site) || !is(entry, "modify") || !entry.lacks("unset")) return false;
  return Object.keys(entry.value.set ?? {}).join() === "conns";
}

/** The instance that a `modify` or `remove` names, if it names one and that exists. */
function targetOf(site: Site, entry: Entry<"modify" | "remove">): Instance | undefined {
  const { target } = entry.value;
  if (target === undefined) return undefined;
  const { definition, scene } = site;
  const isInstance = target.includes("#");
  const instance = isInstance
    ? scene.need({ definition, view: entry, pointer: "/target" }, target)
    : undefined;
  if (!isInstance) checkAnchor(site, entry, "/target", target);
  const isListening = onlyAddsWires(site, entry) && site.leases?.has(target);
  if (isUnowned(site, target, instance) && !isListening) checkTouch(site, entry, "/target", target);
  if (instance && !instance.isPlaced && !isForeign(site, instance)) {
    entry.error(
      "/target",
      "not-yet-placed",
      `${quote(target)} is placed later, so this entry has no effect. Move it after the placement.`,
    );
  }
  return instance;
}

function checkModify(site: Site, entry: Entry<"modify">): Wiring | undefined {
  const instance = targetOf(site, entry);
  const changes = entry.child("set");
  const { target = "", unset = [] } = entry.value;
  checkReset(changes);
  if (instance && !expectPlaced(entry, "/target", instance)) return undefined;
  if (!isUnowned(site, target, instance) || site.definition.kind === "base") {
    if (instance && site.scene.instances.has(instance.iid)) {
      if (unset.includes("name")) instance.name = undefined;
      if (unset.includes("parent")) instance.parent = undefined;
      if (unset.includes("conns")) instance.conns = [];
    }
    return apply(site, entry, changes, instance);
  }
  for (const key of site.leases ? [...OWNER_ONLY, "reset" as const] : OWNER_ONLY) {
    const message = site.leases
      ? `a lease does not let a mission change the "${key}" of ${quote(target)}. ` +
        'It may change "at", "variant" and "kv", and its layer may add "conns".'
      : `only its owner may change the "${key}" of ${quote(target)}. ` +
        'Others may change "at", "variant", "kv" and "reset".';
    const isAdded = key === "conns" && instance && addsWires(site);
    if (changes.value[key] !== undefined && !isAdded) {
      changes.error(`/${key}`, "owner-only", message);
    }
    const index = (unset as string[]).indexOf(key);
    if (index >= 0) entry.error(`/unset/${index}`, "owner-only", message);
  }
  const classId = instance?.classId;
  checkPlacement(site, changes, classId);
  return instance && addsWires(site) ? { site, classId, conns: changes.items("conns") } : undefined;
}

function checkBuilding(site: Site, entry: Entry<"building">): void {
  const { reg } = entry.value;
  if (reg === undefined) return;
  checkAnchor(site, entry, "/reg", reg);
  checkTouch(site, entry, "/reg", reg);
  if (!site.registry?.has(reg)) return;
  for (const [face, , pointer] of entry.entries("facade")) checkAnchor(site, entry, pointer, face);
}

function checkTerrain(site: Site, entry: Entry<"terrain">): void {
  checkTouch(site, entry, "/op", TERRAIN);
  const { bbox } = entry.child("stamp").value;
  if (!bbox || (bbox[0] < bbox[2] && bbox[1] < bbox[3])) return;
  entry.error(
    "/stamp/bbox",
    "invalid-value",
    '"bbox" must be [minX, minZ, maxX, maxZ], with each minimum below its maximum.',
  );
}

export function checkEntry(site: Site, entry: Entry): Wiring | undefined {
  if (entry.value.op === undefined) return undefined;
  checkReset(entry);
  const declared = is(entry, "place", "weld", "link")
    ? site.scene.instances.get(entry.value.iid ?? "")
    : undefined;
  const instance = declared?.entry === entry ? declared : undefined;
  if (instance) instance.isPlaced = true;

  const view: Place = entry;
  if (is(view, "place")) return apply(site, view, view, instance);
  if (is(view, "modify")) return checkModify(site, view);
  if (is(view, "remove")) targetOf(site, view);
  if (is(view, "building")) checkBuilding(site, view);
  if (is(view, "terrain")) checkTerrain(site, view);
  return undefined;
}
