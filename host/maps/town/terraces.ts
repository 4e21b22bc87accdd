// A block of houses: two terraces back to back, with yards on a lane between them.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import type { Dice } from "../dice.ts";
import {
  chimney,
  gables,
  IRON,
  opening,
  plainOpening,
  type Range,
  roof,
  SLATE,
  solidRange,
  wall,
} from "../features/masonry.ts";
import { dim, linear } from "../mesh/colour.ts";
import { FACING, type Frame, toWorld, within } from "../mesh/frame.ts";
import { grounded, type Paint, paint, shaded } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { chunkOf, SHELL } from "../mesh/scenery.ts";
import { around, box, rod } from "../mesh/shapes.ts";
import { MADE_OF, Site } from "../site.ts";
import { GLAZING } from "../textures/glazing.ts";
import { HOUSE, houseFront } from "./house.ts";
import { avenueName, type Block, KERB_M, middleOf, plotOf } from "./plan.ts";
import type { Works } from "./works.ts";

const HOUSES = 14;
const LENGTH = around(0, HOUSES * HOUSE.widthM);
const LANE_Z = -17;
const YARD_WALL_M = 2;
const HOUSE_XS = Array.from({ length: HOUSES }, (_, n) => LENGTH[0] + (n + 0.5) * HOUSE.widthM);

const STYLES = [
  { brick: 0xffffff, bayStoreys: 2, dormers: 0.3 },
  { brick: 0xe6e0dc, bayStoreys: 1, dormers: 0.5 },
  { brick: 0xd0d8d4, bayStoreys: 1, dormers: 0 },
  { brick: 0xf4ffff, bayStoreys: 1, dormers: 0.15 },
  { brick: 0xdcc8c8, bayStoreys: 2, dormers: 0 },
];
const STONES = [0xd2c3a2, 0xd2c3a2, 0xc6b694, 0xeeebe2, 0xeeebe2, 0xe6dbbc];
const GATES = [0x3d6048, 0x7a3430, 0x38506e, 0x6b5238, 0x44464a];

function tinted(base: Paint, factor: number): Paint {
  return { ...base, colour: dim(base.colour, factor) };
}

/** Seen from the lane, so the house's back wall is at z = 0 and its yard is in front. */
function houseBack(site: Site, dice: Dice, brick: Paint, hand: number): void {
  const yardM = -LANE_Z - HOUSE.depthM;
  wall(site.shell, brick, around(0, HOUSE.widthM), HOUSE.eavesM);
  plainOpening(site, dice.pick(GLAZING.sashes), around(hand, 1.1), [4, 5.7]);
  site.trim.picture(dice.pick(GLAZING.sashes), around(hand, 1.1), [1, 2.7], 0.03);
  const gate = linear(dice.pick(GATES));
  const isGarage = dice.chance(0.25);
  const [picture, widthM] = isGarage ? [GLAZING.shutter, 2.6] : [GLAZING.planks, 0.95];
  site.trim.picture(picture, around(hand, widthM), [0, 1.9], yardM + 0.02, gate);
}

/** The wing that two neighbours share at the back. */
function offshoot(site: Site, brick: Paint, x: number): void {
  const wing = site.at([x, 0, -HOUSE.depthM], FACING.east);
  const shape: Range = { x: [0, 4.6], z: [-2.4, 2.4], eavesM: 4.7, ridgeM: 6.2 };
  for (const side of [wing.at([2.3, 0, 2.4]), wing.at([2.3, 0, -2.4], Math.PI)]) {
    side.shell.upright(brick, around(0, 4.6), [0, shape.eavesM], 0, [0.6, 0.9]);
    side.trim.picture(GLAZING.sashes[2], around(0, 0.9), [2.9, 4.2], 0.03);
  }
  gables(wing.shell, brick, shape);
  roof(wing.shell, SLATE, shape);
  solidRange(wing, shape);
}

function yardWall(site: Site, brick: Paint, x: Span, z: Span, heightM = YARD_WALL_M): void {
  box(site.trim, grounded(brick, heightM), x, [0, heightM], z, "frbl");
  const [overX, overZ] = [x, z].map(([low, high]): Span => [low - 0.03, high + 0.03]);
  box(site.trim, paint("plain", 0x8f887a), overX, [heightM, heightM + 0.08], overZ);
  site.solidBox(MADE_OF.brick, x, [0, heightM + 0.08], z);
}

function aerial(pen: Pen): void {
  rod(pen, IRON, [0, 0, 0], [0, 2.3, 0], 0.02, 3);
  rod(pen, IRON, [-0.4, 2.2, 0], [0.7, 2.2, 0], 0.018, 3);
  for (const x of [-0.3, 0.1, 0.5]) rod(pen, IRON, [x, 2.2, -0.25], [x, 2.2, 0.25], 0.014, 3);
}

function terrace(dice: Dice, style: (typeof STYLES)[number]): Site {
  const site = new Site();
  const brick = paint("brick", style.brick);
  const { widthM, depthM, eavesM, ridgeM, gardenM } = HOUSE;
  const body: Range = { x: LENGTH, z: [-depthM, 0], eavesM, ridgeM };
  for (const [n, x] of HOUSE_XS.entries()) {
    const hand = n % 2 === 0 ? -1 : 1;
    const own = tinted(brick, dice.between(0.72, 1));
    houseFront(site.at([x, 0, 0]), dice, {
      brick: own,
      stone: paint("plain", dice.pick(STONES)),
      hand,
      bayStoreys: style.bayStoreys,
      hasDormer: dice.chance(style.dormers),
    });
    houseBack(site.at([x, 0, -depthM], Math.PI), dice, shaded(own, 0.85), -hand * 1.4);
    roof(site.shell, tinted(SLATE, dice.between(0.7, 1)), { ...body, x: around(x, widthM) });
    if (hand > 0) continue;
    const partyX = x + widthM / 2;
    chimney(site, brick, [partyX, ridgeM, -depthM / 2], 4);
    if (dice.chance(0.5))
      aerial(site.trim.at([partyX + 0.36, ridgeM + 0.5, -depthM / 2], dice.between(0.4, 0.8)));
    offshoot(site, shaded(brick, 0.8), partyX);
    if (n > 0) yardWall(site, brick, around(x - widthM / 2, 0.22), [LANE_Z + 0.25, -depthM], 1.8);
  }
  for (const end of gables(site.shell, tinted(brick, 0.85), body))
    opening(site.in(end.frame), GLAZING.sashes[4], around(0, 0.9), [3.6, 5.3]);
  for (const [n, end] of LENGTH.entries()) {
    const inward = n === 0 ? 1 : -1;
    chimney(site, brick, [end + inward * 0.34, ridgeM, -depthM / 2], 3);
    yardWall(site, brick, around(end + inward * 0.12, 0.24), [LANE_Z + 0.25, -depthM]);
    yardWall(site, brick, around(end + inward * 0.12, 0.24), [0, gardenM - 0.3], 0.62);
  }
  yardWall(site, shaded(brick, 0.8), LENGTH, [LANE_Z, LANE_Z + 0.25]);
  solidRange(site, body);
  telegraphPole(site, 18);
  return site;
}

/** A pole in the lane, with a wire to each house near it. */
function telegraphPole(site: Site, x: number): void {
  const top: Vec3 = [x, 8.4, LANE_Z - 0.2];
  rod(site.trim, paint("plain", 0x4c3c2c), [x, 0, top[2]], [x, 8.8, top[2]], [0.13, 0.09], 6);
  site.solidBox(MADE_OF.wood, around(x, 0.22), [0, 8.8], around(top[2], 0.22));
  for (const along of [-12, -6, 0, 6, 12]) {
    for (const z of [-HOUSE.depthM, 2 * (LANE_Z - 3) + HOUSE.depthM])
      rod(site.trim, IRON, top, [x + along, HOUSE.eavesM - 0.3, z], 0.012, 3);
  }
}

function addresses(works: Works, frame: Frame, dice: Dice): void {
  const isEastSide = frame.yawRad === FACING.west;
  const street = avenueName(frame.origin[0] + (isEastSide ? -9 : 9));
  for (const x of HOUSE_XS) {
    const plot = Math.floor((toWorld(frame, [x, 0, 0])[2] + 500) / HOUSE.widthM);
    const id = works.register(frame, {
      name: `${2 * plot + (isEastSide ? 1 : 2)} ${street}`,
      x: around(x, HOUSE.widthM),
      z: [-HOUSE.depthM, 0],
      heightM: HOUSE.ridgeM,
    });
    const isNearSpawn = Math.hypot(frame.origin[0], frame.origin[2]) < 110;
    if (!dice.chance(isNearSpawn ? 0.3 : 0.05)) continue;
    const isInLane = dice.chance(0.7);
    const spot = isInLane
      ? within(frame, [x, 0, LANE_Z - 0.55], Math.PI + dice.between(-0.3, 0.3))
      : within(frame, [x, 0, HOUSE.gardenM + 0.55], dice.between(-0.3, 0.3));
    works.place(dice.chance(0.65) ? "bin-green" : "bin-blue", id, spot);
  }
}

export function buildTerraces(works: Works, blocks: readonly Block[]): void {
  const models = STYLES.map((style, n) => terrace(works.dice("terrace", n), style));
  for (const block of blocks) {
    const { x, z } = plotOf(block, HOUSE.gardenM);
    for (const [side, yawRad] of [FACING.west, FACING.east].entries()) {
      const frame: Frame = { origin: [x[side], KERB_M, middleOf(z)], yawRad };
      // Two styles to a chunk, which is what its draw calls grow with.
      const [column, row] = chunkOf(SHELL, frame);
      const style = (10 + column + 2 * row + side) % models.length;
      works.copy(models[style], frame);
      addresses(works, frame, works.dice("bins", ...frame.origin));
    }
  }
}
