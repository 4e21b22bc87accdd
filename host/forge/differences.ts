// What would differ between two states of the world's things, in words. Whoever accepts an edit
// that they did not make reads this, so it leaves out no field.
import { isSame } from "../../kernel/formats/same-json.ts";
import { isInstanceId } from "../../kernel/overlays/change.ts";
import { lengthOf, subtract } from "../../kernel/space/pose.ts";
import type { JoinView, ThingView } from "./protocol.ts";
import { nounOf, type Subjects, sentenceText } from "./sentences.ts";
import { classTitle } from "./titles.ts";
import { type Wire, WireGraph } from "./wire-graph.ts";

export type Sort = "added" | "removed" | "changed";

export interface Layout {
  things: ReadonlyMap<string, ThingView>;
  joins: ReadonlyMap<string, JoinView>;
}

export interface Differences {
  things: { before?: ThingView; after?: ThingView }[];
  wires: { sort: Sort; wire: Wire }[];
  lines: { sort: Sort; text: string }[];
}

type Side = Layout & Subjects & { graph: WireGraph };

function nounFor({ things }: Layout, iid: string): string {
  const thing = things.get(iid);
  return thing ? nounOf(thing) : "the ground";
}

/** All but its pose and wires, as text by a word for each. */
function traitsOf(thing: ThingView | undefined, side: Side): Map<string, string | undefined> {
  const { name, variant, parent, leasable, origin, kv = {} } = thing ?? {};
  return new Map([
    ["name", name],
    ["variant", variant],
    ["parent", parent && nounFor(side, parent)],
    ["missions", leasable ? "may borrow it" : undefined],
    ["origin", JSON.stringify(origin)],
    ...Object.entries(kv).map(([key, value]) => [`“${key}”`, JSON.stringify(value)] as const),
  ]);
}

function traitsChanged(
  before: ThingView | undefined,
  after: ThingView,
  was: Side,
  now: Side,
): string[] {
  const [old, fresh] = [traitsOf(before, was), traitsOf(after, now)];
  if (before?.parent !== after.parent) old.set("parent", "another");
  return [...new Set([...old.keys(), ...fresh.keys()])]
    .filter((word) => old.get(word) !== fresh.get(word))
    .map((word) => `${word} ${fresh.get(word) ?? "cleared"}`);
}

function changesTo(before: ThingView, after: ThingView): string[] {
  const movedM = lengthOf(subtract(after.pose.position, before.pose.position));
  return [
    before.class !== after.class && `becomes a ${classTitle(after.class)}`,
    movedM > 0 && (movedM < 0.1 ? "moved a little" : `moved ${movedM.toFixed(1)} m`),
    !isSame(before.pose.rotation, after.pose.rotation) && "turned",
  ].filter((text) => text !== false);
}

function thingLines(
  before: ThingView | undefined,
  after: ThingView | undefined,
  was: Side,
  now: Side,
): Differences["lines"] {
  if (!after) return before ? [{ sort: "removed", text: `Remove ${nounOf(before)}.` }] : [];
  const traits = traitsChanged(before, after, was, now);
  if (!before) {
    const detail = traits.length > 0 ? `: ${traits.join("; ")}` : "";
    return [{ sort: "added", text: `Place ${classTitle(after.class)}${detail}.` }];
  }
  const changes = [...changesTo(before, after), ...traits];
  return changes.length > 0
    ? [{ sort: "changed", text: `Change ${nounOf(before)}: ${changes.join("; ")}.` }]
    : [];
}

function joinText(join: JoinView, side: Side): string {
  const { iid, op, a, b, owner, builder, author, ...settings } = join;
  const listed = Object.entries(settings).map(([key, value]) => `${key} ${value}`);
  const detail = listed.length > 0 ? `: ${listed.join("; ")}` : "";
  return `a ${op} between ${nounFor(side, a)} and ${nounFor(side, b)}${detail}`;
}

/** The town's joins outlast a removed end as entries, but hold nothing. */
function joinsInForce({ things, joins }: Layout): Map<string, JoinView> {
  const isThere = (end: string): boolean => things.has(end) || !isInstanceId(end);
  return new Map([...joins].filter(([, { a, b }]) => isThere(a) && isThere(b)));
}

/** Those of one side that the other has no match for. */
function wiresOnlyIn(side: Side, other: Side, iid: string): Wire[] {
  const unmatched = other.graph.from(iid).map(({ conn }) => JSON.stringify(conn));
  return side.graph.from(iid).filter(({ conn }) => {
    const match = unmatched.indexOf(JSON.stringify(conn));
    if (match >= 0) unmatched.splice(match, 1);
    return match < 0;
  });
}

/** `iids` are the things and joins that may differ. */
export function differencesOf(
  before: Layout,
  after: Layout,
  iids: Iterable<string>,
  { classes, catalogue }: Omit<Subjects, "things">,
): Differences {
  const [was, now] = [before, after].map(
    (layout): Side => ({
      things: layout.things,
      joins: joinsInForce(layout),
      classes,
      catalogue,
      graph: new WireGraph(layout.things, classes),
    }),
  );
  const found: Differences = { things: [], wires: [], lines: [] };
  const broken = [...was.joins.keys()].filter((iid) => !now.joins.has(iid));
  for (const iid of new Set([...iids, ...broken])) {
    const [old, fresh] = [was.things.get(iid), now.things.get(iid)];
    if (old || fresh) found.things.push({ before: old, after: fresh });
    found.lines.push(...thingLines(old, fresh, was, now));
    for (const [sort, side, other] of [
      ["removed", was, now],
      ["added", now, was],
    ] as const) {
      for (const wire of wiresOnlyIn(side, other, iid)) {
        found.wires.push({ sort, wire });
        const verb = sort === "added" ? "Wire" : "Cut";
        found.lines.push({ sort, text: `${verb}: ${sentenceText(wire, side)}` });
      }
      const join = side.joins.get(iid);
      if (!join || other.joins.has(iid)) continue;
      const verb = sort === "added" ? "Make" : "Break";
      found.lines.push({ sort, text: `${verb} ${joinText(join, side)}.` });
    }
  }
  return found;
}

/** A copy with those things and joins put in, and those ids taken out. */
export function layoutWith(
  { things, joins }: Layout,
  change: { things: ThingView[]; joins: JoinView[]; gone: string[] },
): Layout {
  const gone = new Set(change.gone);
  const merged = <View extends { iid: string }>(
    old: ReadonlyMap<string, View>,
    fresh: View[],
  ): Map<string, View> =>
    new Map([
      ...[...old].filter(([iid]) => !gone.has(iid)),
      ...fresh.map((one) => [one.iid, one] as const),
    ]);
  return { things: merged(things, change.things), joins: merged(joins, change.joins) };
}
