// What each street has: markings, lamps, trees and furniture.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { distance, type Frame, spaced, within, yawAlong } from "../mesh/frame.ts";
import type { Span } from "../mesh/pen.ts";
import {
  beacon,
  bunting,
  busShelter,
  litterBin,
  namePlate,
  pillarBox,
  treePit,
} from "./furniture.ts";
import { centreLine, doubleYellows, giveWay, wear, zebra } from "./markings.ts";
import type { Street } from "./network.ts";
import { HIGH_STREET_Z, halfWidthAt, KERB_M, METRO_Z } from "./plan.ts";
import type { Works } from "./works.ts";

/** Avenues with trees, by their x. */
const TREE_LINED = new Set([0, -116, 58, 87, -203]);
const SHOPPING_M = 262;
const OPEN_AT_SPAWN_M = 12;

/** A street, from the middle of its centre line, along x. */
class Roadway {
  readonly street: Street;
  readonly frame: Frame;
  /** The part that is clear of both junctions. */
  readonly clear: Span;

  constructor(street: Street) {
    const { from, to } = street;
    const origin: Vec3 = [(from[0] + to[0]) / 2, 0, (from[1] + to[1]) / 2];
    const halfM = distance(from, to) / 2;
    this.street = street;
    this.frame = { origin, yawRad: yawAlong(from, to) };
    this.clear = [8 - halfM, halfM - 8];
  }

  /** A place on one pavement, `backM` from the kerb and facing the road. `side` is 1 or -1. */
  pavement(x: number, side: number, backM: number): Frame {
    const z = side * (this.street.halfWidthM + backM);
    return within(this.frame, [x, KERB_M, z], side > 0 ? Math.PI : 0);
  }
}

/** With its outlet towards the road. */
function hydrant(works: Works, road: Roadway, x: number, side: number): void {
  works.place("hydrant", road.street.id, within(road.pavement(x, side, 0.5), [0, 0, 0], Math.PI));
}

function avenue(works: Works, road: Roadway): void {
  const { street, frame, clear } = road;
  const dice = works.dice("avenue", street.id);
  const halfM = clear[1] + 8;
  for (const [n, [, z]] of [street.from, street.to].entries()) {
    const towardsEnd = works.ground.at(frame.origin, frame.yawRad + (n === 0 ? Math.PI : 0));
    giveWay(towardsEnd, halfM - halfWidthAt(z) - 0.3, street.halfWidthM);
    doubleYellows(towardsEnd, [halfM - 16, halfM - 8.5], street.halfWidthM);
  }
  if (halfM < 40) return;
  for (const [n, x] of clear.entries())
    namePlate(works, works.site(road.pavement(x, n === 0 ? 1 : -1, 2.38)), street.name);
  if (dice.chance(0.12)) pillarBox(works.site(road.pavement(clear[0] + 2, -1, 0.6)));
  if (works.dice("hydrant", street.id).chance(0.3)) hydrant(works, road, clear[1] - 2, 1);
  if (!TREE_LINED.has(frame.origin[0])) return;
  for (const [n, x] of spaced(...clear, 13.5).entries()) {
    // There are two trees to each lamp, so they fall between the lamps.
    const spot = road.pavement(x, n % 2 === 0 ? -1 : 1, 0.75);
    if (Math.hypot(...spot.origin) < OPEN_AT_SPAWN_M) continue;
    treePit(works.site(spot));
    works.trees.plant("lime", spot.origin, dice);
  }
}

function highStreet(works: Works, road: Roadway): void {
  const { street, frame } = road;
  const pen = works.ground.at(frame.origin);
  const stretch = Math.floor(frame.origin[0] / 29);
  // Side streets join from the north and the south by turns. This side has none at the west end.
  const side = stretch % 2 === 0 ? -1 : 1;
  doubleYellows(pen, [-7, 7], street.halfWidthM);
  if (stretch % 4 === 0) {
    zebra(pen, street.halfWidthM);
    for (const each of [-1, 1]) beacon(works.site(road.pavement(each * 2.2, each, 0.5)));
  } else {
    centreLine(pen, [-12, 12]);
  }
  if (Math.abs(stretch) % 6 === 3) busShelter(works, works.site(road.pavement(-9, side, 1.6)));
  else works.place("bench", street.id, within(road.pavement(-9, side, 1.2), [0, 0, 0], Math.PI));
  if (stretch % 5 === -1) pillarBox(works.site(road.pavement(4.5, side, 0.7)));
  for (const each of [-1, 1])
    works.place("street-lamp", street.id, road.pavement(each * side * 6, each, 0.5));
  if (stretch % 3 === 0) hydrant(works, road, 9, side);
  litterBin(works.site(road.pavement(-4.5, side, 0.7)));
  if (Math.abs(frame.origin[0]) < 200) bunting(works.site(frame).trim);
}

export function buildStreet(works: Works, street: Street): void {
  const road = new Roadway(street);
  const { frame, clear } = road;
  const [east, , south] = frame.origin;
  if (south === METRO_Z) return;
  const pen = works.ground.at(frame.origin, frame.yawRad);
  wear(pen, works.dice("wear", street.id), clear, street.halfWidthM);
  if (south === HIGH_STREET_Z && Math.abs(east) < SHOPPING_M) {
    highStreet(works, road);
    return;
  }
  centreLine(pen, clear);
  for (const [n, x] of spaced(...clear, street.isAvenue ? 27 : 45).entries())
    works.place("street-lamp", street.id, road.pavement(x, n % 2 === 0 ? 1 : -1, 0.45));
  if (street.isAvenue) avenue(works, road);
}
