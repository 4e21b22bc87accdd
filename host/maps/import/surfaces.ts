// Everything that lies flat on the ground. Each kind is a little above the last, so none flickers.
import { ribbon } from "../features/ribbon.ts";
import { BALLAST, track } from "../features/track.ts";
import type { MapDraft } from "../map-draft.ts";
import { distance, type Frame, type Point, spaced, yawAlong } from "../mesh/frame.ts";
import { type Paint, paint } from "../mesh/materials.ts";
import { lengthOf } from "../mesh/polygons.ts";
import { around, circle } from "../mesh/shapes.ts";
import { layerOf, type Role } from "./roles.ts";
import type { Thing } from "./survey.ts";

const STEP_M = 0.007;
const PAVEMENT_M = 2;
const DASH_M = 7;
const FLAGS = paint("flags", 0xeeeeee);
const ASPHALT = paint("asphalt", 0xf0f0f0);

const COVERS = new Map<Role["kind"], { paint: Paint; step: number }>([
  ["lawn", { paint: paint("grass", 0xf0f4e8), step: 2 }],
  ["wood", { paint: paint("grass", 0xc4c8b8), step: 3 }],
  ["water", { paint: paint("water"), step: 4 }],
  ["stream", { paint: paint("water"), step: 4 }],
  ["square", { paint: FLAGS, step: 5 }],
  ["path", { paint: FLAGS, step: 5 }],
  ["car-park", { paint: ASPHALT, step: 6 }],
  ["road", { paint: ASPHALT, step: 6 }],
  ["railway", { paint: BALLAST, step: 7 }],
]);

/** The ground is level, so a bridge is drawn just above whatever it crosses, rails included. */
function heightOf(thing: Thing, step: number): number {
  const layer = "widthM" in thing.role ? layerOf(thing.tags) : 0;
  if (layer < 0) return 4.5 * STEP_M - (thing.role.kind === "stream" ? STEP_M : 0);
  return (step + 5 * Math.min(layer, 2)) * STEP_M;
}

function legsOf(line: readonly Point[], y: number): { frame: Frame; lengthM: number }[] {
  return line.slice(1).map((to, n) => ({
    frame: { origin: [line[n][0], y, line[n][1]], yawRad: yawAlong(line[n], to) },
    lengthM: distance(line[n], to),
  }));
}

/** How many sleepers or dashes it may come to. */
export function marksOf({ role, rings }: Thing): number {
  if (role.kind === "railway") return lengthOf(rings[0]) / 0.75;
  return role.kind === "road" ? lengthOf(rings[0]) / DASH_M : 0;
}

export function layArea(draft: MapDraft, thing: Thing): void {
  const cover = COVERS.get(thing.role.kind);
  if (cover) draft.ground.area(cover.paint, thing.rings, heightOf(thing, cover.step));
}

export function layWay(draft: MapDraft, thing: Thing, widthM: number): void {
  const { role, tags, rings } = thing;
  const [line] = rings;
  const cover = COVERS.get(role.kind);
  if (!cover) return;
  const y = heightOf(thing, cover.step);
  const strip = (surface: Paint, acrossM: number, heightM: number): void => {
    ribbon(draft.ground, surface, line, acrossM, heightM);
    // Round ends fill the wedge between two ways that meet at an angle.
    for (const end of role.kind === "road" ? [line[0], line[line.length - 1]] : [])
      draft.ground.area(surface, [circle(end, acrossM / 2, 10)], heightM);
  };
  strip(cover.paint, widthM, y);
  const isStreet = role.kind === "road" && widthM >= 5;
  const hasPavement = !["no", "none", "separate"].includes(tags.get("sidewalk") ?? "");
  if (isStreet && hasPavement) strip(FLAGS, widthM + 2 * PAVEMENT_M, y - STEP_M);
  for (const { frame, lengthM } of legsOf(line, y)) {
    if (role.kind === "railway") track(draft.site(frame).at([0, -0.02, 0]), [0, lengthM]);
    if (!isStreet || lengthM < DASH_M) continue;
    const pen = draft.ground.at(frame.origin, frame.yawRad);
    for (const x of spaced(0, lengthM, DASH_M))
      pen.level(paint("plain", 0xd6d5ce), around(x, 2.6), around(0, 0.11), 2 * STEP_M);
  }
}
