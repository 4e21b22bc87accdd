// Who made what, and whether it may be passed on.

import { addTo } from "../../../kernel/collections/lists-by-key.ts";
import type { ClassDocument } from "../../../kernel/formats/documents.ts";
import { byCodeUnit } from "../../../kernel/formats/names.ts";
import { quote } from "../documents/quote.ts";
import type { Definition } from "./documents/definition.ts";
import type { Definitions } from "./documents/definitions.ts";
import type { Link } from "./documents/references.ts";
import type { ModScope } from "./mod-scope.ts";
import { entryListsOf } from "./overlays/layer.ts";
import type { Place } from "./place.ts";
import type { OriginItem, VendorOrigins } from "./summaries.ts";

/** Any document or entry: one that cannot have these keys simply lacks them. */
type Labelled = Place & { value: Pick<ClassDocument, "origin" | "exportable"> };
type Origin = Exclude<NonNullable<ClassDocument["origin"]>, string>;

function originOf({ value: { origin } }: Labelled): Origin | undefined {
  return origin === "v1" ? { from: "v1" } : origin;
}

function vendorOf(origin: Origin): string {
  return origin.vendor ?? origin.from ?? "native";
}

const VENDOR_KEYS = ["vendor", "licence", "redistributable"] as const;

function checkOrigin(view: Labelled, origin: Origin, mod: ModScope): void {
  for (const key of VENDOR_KEYS) {
    if (origin.from === "vendor" && origin[key] === undefined) {
      view.error("/origin", "missing-key", `a vendor's "origin" has no "${key}". Add it.`);
    }
  }
  if (origin.from === undefined && VENDOR_KEYS.some((key) => origin[key] !== undefined)) {
    view.error(
      "/origin",
      "missing-key",
      'this "origin" describes someone else\'s work but has no "from". Add "from": "vendor".',
    );
  }
  if (origin.redistributable !== false) return;
  if (!mod.content.official) {
    view.error(
      "/origin/redistributable",
      "not-redistributable",
      "only the official bundle may hold content that cannot be redistributed. Replace it.",
    );
  } else if (view.value.exportable) {
    view.error(
      "/exportable",
      "not-exportable",
      'this cannot be redistributed, so it cannot be exported. Remove "exportable".',
    );
  }
}

/** Every document that stands on one of these, with the one that it stands on. */
function spreadTaint(
  sources: Definition[],
  users: Map<unknown, Definition[]>,
): Map<Definition, Definition> {
  const tainted = new Map(sources.map((source) => [source, source]));
  for (const [definition, source] of tainted) {
    for (const user of users.get(definition) ?? []) {
      if (!tainted.has(user)) tainted.set(user, source);
    }
  }
  for (const source of sources) tainted.delete(source);
  return tainted;
}

class OriginList {
  readonly #byVendor = new Map<string, OriginItem[]>();

  add(id: string | undefined, origin: Origin, via?: string): void {
    const { from, licence, redistributable = true, placeholder = false } = origin;
    if (id === undefined || (from === undefined && !placeholder)) return;
    const item = { id, via, licence, redistributable, placeholder: placeholder && !via };
    addTo(this.#byVendor, vendorOf(origin), item);
  }

  sorted(): VendorOrigins[] {
    return [...this.#byVendor]
      .map(([vendor, items]) => ({ vendor, items: items.sort((a, b) => byCodeUnit(a.id, b.id)) }))
      .sort((a, b) => byCodeUnit(a.vendor, b.vendor));
  }
}

function checkTaint(
  restricted: Map<string, Definition[]>,
  links: readonly Link[],
  list: OriginList,
): void {
  const users = new Map<unknown, Definition[]>();
  if (restricted.size > 0) for (const { from, to } of links) addTo(users, to, from);
  const reported = new Set([...restricted.values()].flat());
  for (const [vendor, sources] of restricted) {
    for (const [definition, source] of spreadTaint(sources, users)) {
      if (!definition.leftOut) {
        list.add(definition.id, originOf(source as Labelled) ?? {}, source.id);
      }
      if (!(definition as Labelled).value.exportable || reported.has(definition)) continue;
      reported.add(definition);
      definition.error(
        "/exportable",
        "not-exportable",
        `this stands on ${quote(source.id)} from ${quote(vendor)}, ` +
          'which cannot be redistributed. Remove "exportable", or use something else.',
      );
    }
  }
}

/** Returns the origins that the document's placements give, by instance id. */
export function checkPlacedOrigins(definition: Definition): [string | undefined, Origin][] {
  const origins: [string | undefined, Origin][] = [];
  for (const entry of entryListsOf(definition).flat()) {
    const origin = originOf(entry as Labelled);
    if (entry.value.op !== "place" || !origin) continue;
    checkOrigin(entry as Labelled, origin, definition.mod);
    origins.push([entry.value.iid, origin]);
  }
  return origins;
}

export function checkOrigins(definitions: Definitions, links: readonly Link[]): VendorOrigins[] {
  const list = new OriginList();
  const restricted = new Map<string, Definition[]>();
  for (const definition of definitions.all) {
    const { mod, leftOut } = definition;
    const origin = originOf(definition as Labelled);
    if (origin) checkOrigin(definition as Labelled, origin, mod);
    if (origin && !leftOut) list.add(definition.id, origin);
    if (origin?.redistributable === false && mod.content.official) {
      addTo(restricted, vendorOf(origin), definition);
    }

    for (const [iid, placed] of checkPlacedOrigins(definition)) if (!leftOut) list.add(iid, placed);
  }
  checkTaint(restricted, links, list);
  return list.sorted();
}
