// Builds a surveyed map, moved so that players arrive at the origin.
import { Dice } from "../dice.ts";
import { Nursery } from "../features/greenery.ts";
import { MapDraft } from "../map-draft.ts";
import { distance, type Frame, type Point } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { boundsOf, centreOf } from "../mesh/polygons.ts";
import { arrivalIn } from "./arrival.ts";
import { detailsOf, raiseBuilding } from "./buildings.ts";
import { MAX_BUILDINGS, MAX_DETAILS, overLimit } from "./limits.ts";
import { massingOf } from "./massing.ts";
import { metresOf } from "./measures.ts";
import { MapRegistry } from "./registry.ts";
import { isStation, type Role } from "./roles.ts";
import type { Source } from "./source.ts";
import { layArea, layWay, marksOf } from "./surfaces.ts";
import { measured, survey, type Thing } from "./survey.ts";
import { layWaters } from "./waters.ts";
import { treesIn } from "./woods.ts";

/** A tree or a prop costs about as much to draw as this many windows. */
const DETAILS_PER_OBJECT = 100;
/** Nothing stands this close to where players arrive. */
const ROOM_M = 2;
const MARGIN_M = 600;

function standing([x, z]: Point, yawRad = 0): Frame {
  return { origin: [x, 0, z], yawRad };
}

function furnish(draft: MapDraft, withRole: (kind: Role["kind"]) => Thing[]): void {
  const dice = new Dice("furniture");
  const nursery = new Nursery(draft);
  const isClear = (spot: Point): boolean => distance(spot, [0, 0]) > ROOM_M;
  const woods = withRole("wood").map(({ rings }) => rings);
  for (const spot of treesIn(woods, dice).filter(isClear))
    nursery.plant(dice.chance(0.1) ? "beech" : "oak", standing(spot).origin, dice);
  for (const { rings } of withRole("tree").filter(({ rings }) => isClear(rings[0][0])))
    nursery.plant("lime", standing(rings[0][0]).origin, dice);
  for (const { role, rings, tags, osmNumber = "0" } of withRole("prop")) {
    const bearing = Number.parseFloat(tags.get("direction") ?? "") % 360 || 0;
    const frame = standing(rings[0][0], Math.PI - (bearing * Math.PI) / 180);
    if ("prop" in role && isClear(rings[0][0])) draft.place(role.prop, `N${osmNumber}`, frame);
  }
}

export function buildMap(source: Source): { draft: MapDraft; yawRad: number; hasWater: boolean } {
  const surveyed = survey(source);
  const buildingCount = surveyed.filter(({ role }) => role.kind === "building").length;
  if (buildingCount > MAX_BUILDINGS)
    throw overLimit(source.file, buildingCount, "buildings", MAX_BUILDINGS);
  const { at, yawRad } = arrivalIn(surveyed);
  const things = surveyed.map((thing) => ({
    ...thing,
    rings: thing.rings.map((ring) => ring.map(([x, z]): Point => [x - at[0], z - at[1]])),
  }));
  const withRole = (kind: Role["kind"]): Thing[] => things.filter(({ role }) => role.kind === kind);

  const buildings = withRole("building").map((thing) => ({
    thing,
    massing: massingOf(source, thing),
  }));
  const details =
    buildings.reduce((sum, { thing, massing }) => sum + detailsOf(thing.rings, massing), 0) +
    things.reduce((sum, thing) => sum + marksOf(thing), 0) +
    (withRole("tree").length + withRole("prop").length) * DETAILS_PER_OBJECT;
  if (details > MAX_DETAILS)
    throw overLimit(source.file, details, "details (windows, sleepers and the like)", MAX_DETAILS);

  const draft = new MapDraft();
  const registry = new MapRegistry();
  const [x, z] = boundsOf(things.flatMap(({ rings }) => rings[0]));
  const plain = paint("grass", 0xdcdcd8);
  const land: [Span, Span] = [
    [x[0] - MARGIN_M, x[1] + MARGIN_M],
    [z[0] - MARGIN_M, z[1] + MARGIN_M],
  ];
  draft.ground.level(plain, ...land, 0.005);
  for (const { thing, massing } of buildings) {
    const id = registry.addBuilding(thing, massing.ridgeM);
    raiseBuilding(draft.site(standing(centreOf(thing.rings[0]))), id, thing.rings, massing);
  }
  const ways = things.flatMap((way) => {
    if (!("widthM" in way.role)) return [];
    return { way, widthM: measured(source, way, "width", metresOf, [0.2, 500]) ?? way.role.widthM };
  });
  for (const { way, widthM } of ways) layWay(draft, way, widthM);
  for (const thing of things) if (thing.shape === "polygon") layArea(draft, thing);
  for (const thing of things) if (isStation(thing.tags)) registry.addStation(thing);
  registry.addNetwork(ways.filter(({ way }) => way.role.kind !== "stream"));
  for (const entry of registry.entries) draft.registry.push(entry);
  const hasWater = layWaters(source, draft, { pools: withRole("water"), ways, land });
  furnish(draft, withRole);
  return { draft, yawRad, hasWater };
}
