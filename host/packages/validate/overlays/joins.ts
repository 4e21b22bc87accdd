// Welds and power links.
import { quote } from "../../documents/quote.ts";
import type { ResolvedClass } from "../classes/class-table.ts";
import type { Entry } from "./layer.ts";
import { reportUnknown } from "./placements.ts";
import { expectPlaced } from "./scene.ts";
import type { Site } from "./site.ts";
import { checkTouch, isUnowned } from "./touches.ts";

type Join = Entry<"weld" | "link">;

const KEYS = {
  weld: { a: "partA", b: "partB" },
  link: { a: "portA", b: "portB" },
} as const;

/** What the class offers this kind of join. Undefined if a mistake in the class hides that. */
function socketsOf(op: "weld" | "link", joined: ResolvedClass): string[] | undefined {
  if (op === "weld") return joined.partNames();
  return joined.isSound("systems") ? (joined.value.systems?.power?.ports ?? []) : undefined;
}

function checkEnd(site: Site, entry: Join, op: "weld" | "link", end: "a" | "b"): void {
  const iid = entry.value[end];
  if (iid === undefined || iid === "@world") return;
  const pointer = `/${end}`;
  const instance = site.scene.need({ definition: site.definition, view: entry, pointer }, iid);
  if (isUnowned(site, iid, instance)) checkTouch(site, entry, pointer, iid);
  const joined =
    instance && expectPlaced(entry, pointer, instance) && site.classes.get(instance.classId);
  const sockets = joined ? socketsOf(op, joined) : undefined;
  if (!joined || !sockets) return;

  const key = KEYS[op][end];
  const socket = (entry.value as Record<string, string | undefined>)[key];
  const canJoin = op === "weld" ? sockets.length > 0 : joined.value.systems?.power !== undefined;
  if (!canJoin) {
    const lack = op === "weld" ? '"parts"' : '"power" in its "systems"';
    entry.error(
      pointer,
      "cannot-join",
      `${quote(joined.id)} has no ${lack}, so a ${op} cannot hold it. Name another instance.`,
    );
  } else if (socket !== undefined && !sockets.includes(socket)) {
    reportUnknown(entry, `/${key}`, joined, op === "weld" ? "part" : "port", socket, sockets);
  }
}

export function checkJoin(site: Site, entry: Join): void {
  const { op, a, b } = entry.value;
  if (op === undefined) return;
  checkEnd(site, entry, op, "a");
  if (a === undefined || a !== b) checkEnd(site, entry, op, "b");
  else entry.error("/b", "cannot-join", `this joins ${quote(a)} to itself. Name another instance.`);
}
