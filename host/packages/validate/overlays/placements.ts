// The keys that `place` sets and `modify` changes.

import type { EntryOf, ResetPolicy, VehicleBuild } from "../../../../kernel/formats/documents.ts";
import { childPointer, own } from "../../documents/pointer.ts";
import { quote, quoteList } from "../../documents/quote.ts";
import type { ResolvedClass } from "../classes/class-table.ts";
import { problemOfKeyvalue } from "../classes/keyvalues.ts";
import { mapsOf } from "../map-missions.ts";
import { checkValue } from "../param-values.ts";
import type { Place } from "../place.ts";
import type { View } from "../view.ts";
import { reversedBounds } from "../vocabulary.ts";
import { checkKeyvalueTemplate, isLeftToRunTime, isTemplate } from "./mission-params.ts";
import type { Site } from "./site.ts";

export type Placement = View<NonNullable<EntryOf<"modify">["set"]>>;

/** Reports a name that a class does not have, with the nearest or else all that it does. */
export function reportUnknown(
  view: Place,
  pointer: string,
  of: { id: string },
  noun: string,
  name: string,
  known: string[],
): void {
  const advice = known.length > 0 ? `Use ${quoteList(known)}.` : "It has none.";
  view.error(
    pointer,
    `unknown-${noun}`,
    `${quote(of.id)} has no ${noun} ${quote(name)}.${view.suggest(name, known, advice)}`,
  );
}

/** A rebuilt or different base may lack an id, and the world still runs, so this only warns. */
export function checkAnchor(site: Site, view: Place, pointer: string, id: string): void {
  const { registry, definition } = site;
  if (isLeftToRunTime(site, view, pointer, id) || !registry || registry.has(id)) return;
  const maps = mapsOf(definition, site.definitions);
  if (maps.some(({ value }) => value.registry?.some((entry) => entry.id === id))) return;
  const suggestion = view.suggest(id, registry);
  if (definition.kind === "base") {
    view.error(
      pointer,
      "unknown-anchor",
      `the registry has no ${quote(id)}.${suggestion || " Add it."}`,
    );
  } else {
    view.warn(
      pointer,
      "unknown-anchor",
      `the world's base has no ${quote(id)}, so this will be set aside.${suggestion}`,
    );
  }
}

export function checkReset(view: View<{ reset?: ResetPolicy }>): void {
  const reset = view.child("reset");
  const { mode, ttlS } = reset.value;
  if (mode === "ttl" && reset.lacks("ttlS")) {
    reset.error("", "missing-key", 'the mode "ttl" needs "ttlS". Add it.');
  }
  if (mode !== undefined && mode !== "ttl" && ttlS !== undefined) {
    reset.error("/ttlS", "inapplicable-key", '"ttlS" applies only to the mode "ttl". Remove it.');
  }
}

function checkBuild(
  { classes }: Site,
  view: Placement,
  build: VehicleBuild,
  placed: ResolvedClass,
): void {
  if (!placed.isSound("components")) return;
  const vehicle = placed.value.components?.vehicle;
  if (!vehicle) {
    view.error(
      "/kv/build",
      "inapplicable-key",
      `${quote(placed.id)} is not a vehicle, so it has no "build". Remove it.`,
    );
    return;
  }
  for (const [name, id] of Object.entries(build.slots ?? {})) {
    const pointer = childPointer("/kv/build/slots", name);
    const slot = own(vehicle.slots, name);
    const upgrade = classes.get(id);
    const fits = upgrade?.value.components?.vpart?.fits;
    if (!slot) reportUnknown(view, pointer, placed, "slot", name, Object.keys(vehicle.slots ?? {}));
    else if (upgrade?.isSound("components") && !fits?.some((tag) => slot.fits.includes(tag))) {
      view.error(
        pointer,
        "does-not-fit",
        `${quote(id)} does not fit this slot. ` +
          `Use a class whose "vpart" fits ${quoteList(slot.fits) || "it"}.`,
      );
    }
  }
  for (const [stat, value] of Object.entries(build.tune ?? {})) {
    const pointer = childPointer("/kv/build/tune", stat);
    const range = own(vehicle.tune, stat);
    if (!range) reportUnknown(view, pointer, placed, "tune", stat, Object.keys(vehicle.tune ?? {}));
    else if (value < range[0] || value > range[1]) {
      view.warn(
        pointer,
        "tune-clamped",
        `${value} will be clamped to the class's range, from ${range[0]} to ${range[1]}.`,
      );
    }
  }
}

function checkKeyvalues(site: Site, view: Placement, placed: ResolvedClass): void {
  const { keyvalues = {} } = placed.value;
  const valueSite = { view, mod: site.definition.mod, definitions: site.definitions };
  for (const [name, value, pointer] of view.entries("kv")) {
    const spec = own(keyvalues, name);
    if (name === "build") checkBuild(site, view, value as VehicleBuild, placed);
    else if (!placed.isSound("keyvalues")) continue;
    else if (!spec) reportUnknown(view, pointer, placed, "keyvalue", name, Object.keys(keyvalues));
    else if (site.leases && !spec.array && isTemplate(value)) {
      checkKeyvalueTemplate(site, view, pointer, spec.type, value);
    } else if (!problemOfKeyvalue(spec)) checkValue(valueSite, pointer, spec, value);
  }
}

function checkCounter(view: Placement, { lineage }: ResolvedClass): void {
  const { min, max } = view.value.kv ?? {};
  if (typeof min !== "number" || typeof max !== "number" || min <= max) return;
  if (lineage.some(({ value }) => value.id === "core:logic/counter")) {
    view.error("/kv/min", ...reversedBounds(min, max));
  }
}

export function checkPlacement(site: Site, view: Placement, classId: string | undefined): void {
  const { at, variant } = view.value;
  if (at && "reg" in at) checkAnchor(site, view, "/at/reg", at.reg);
  const placed = site.classes.get(classId);
  if (!placed) return;
  const { variants = {} } = placed.value;
  if (variant !== undefined && placed.isSound("variants") && !Object.hasOwn(variants, variant)) {
    reportUnknown(view, "/variant", placed, "variant", variant, Object.keys(variants));
  }
  checkKeyvalues(site, view, placed);
  checkCounter(view, placed);
}
