// The town's plan: rectangles whose edges are the centre lines of its streets.
import type { Span } from "../mesh/pen.ts";

export const TOWN_NAME = "Ouseton";
export const KERB_M = 0.12;
export const PAVEMENT_M = 2.5;

export const WEST = -464;
export const EAST = 464;
export const NORTH = -467;
export const HIGH_STREET_Z = -96;
export const METRO_Z = -249;
export const QUAY_ROAD_Z = 390;
export const RIVER_Z: Span = [414, 494];
/** The river's mean level, and the most that the tide moves it, which keeps it below the quays. */
export const WATER_Y = -2.6;
export const TIDE_M = 2.5;
export const BED_Y = -8;

const USES = {
  T: "terraces",
  S: "shops",
  B: "bank",
  C: "church",
  W: "warehouses",
  p: "park",
  f: "field",
  g: "green",
  m: "metro",
  n: "metro",
} as const;

export interface Bounds {
  x: Span;
  z: Span;
}

export interface Block extends Bounds {
  use: (typeof USES)[keyof typeof USES];
}

/** The avenues north of the high street are staggered, so the view up each ends at a building. */
const SOUTH_AVENUES = Array.from({ length: 17 }, (_, n) => WEST + 58 * n);
const NORTH_AVENUES = [WEST, ...Array.from({ length: 14 }, (_, n) => 58 * n - 377), EAST];

/** A street's name, its z, and the blocks south of it. Equal small letters join up. */
const ROWS: [street: string, z: number, uses: string][] = [
  ["Moor Edge", NORTH, "gggTTTTTTfffggg"],
  ["Hazelrigg Terrace", -369, "gTTTTTTTTfffTTg"],
  ["Signal Terrace", -271, "mmmnnnnmmmmnnnn"],
  ["Station Road", -227, "gTTTTTTTTCTTTTg"],
  ["Back Collier Road", -129, "gggSSSSBSSSSggg"],
  ["Collier Road", HIGH_STREET_Z, "ggggSSSSSSSSgggg"],
  ["Parkside", -63, "ggTTTTTTTppppTTg"],
  ["Cheviot Terrace", 35, "ggTTTTTTTppppTTg"],
  ["Simonside Road", 133, "ggTTTTCTTTTTTTgg"],
  ["Ropery Lane", 231, "gggTTTTTTTTTTggg"],
  ["Keel Row", 329, "ggggWWWWWWWWgggg"],
  ["Quayside", QUAY_ROAD_Z, ""],
];

const AVENUE_NAMES = `Burnside Alder Aidan Birch Bede Cedar Cuthbert Damson Dunstan Elm Edwin Fir
  Farne Gorse Glanton Hazel Harbottle Ivy Ingram Juniper Jedburgh Larch Lesbury Maple Mitford Oak
  Oswald Poplar Powburn Rowan Rothbury Sallow Eastfield`.split(/\s+/);

export function avenueName(x: number): string {
  return `${AVENUE_NAMES[Math.round((x - WEST) / 29)]} Avenue`;
}

export function crossStreetName(z: number): string {
  return ROWS.find((row) => row[1] === z)?.[0] ?? "Far Quay";
}

/** From the centre line to the kerb, for the street that runs east and west at `z`. */
export function halfWidthAt(z: number): number {
  return z === HIGH_STREET_Z ? 5.5 : AVENUE_HALF_M;
}

export const AVENUE_HALF_M = 4;

function blocksOfRow(uses: string, z: Span): (Block & { joins: boolean })[] {
  const avenues = z[0] < HIGH_STREET_Z ? NORTH_AVENUES : SOUTH_AVENUES;
  // At most four columns join, which keeps a block within the size of one collider.
  return [...uses.matchAll(/([a-z])\1{0,3}|[A-Z]/g)].map(({ 0: letters, index }) => ({
    use: USES[letters[0] as keyof typeof USES],
    x: [avenues[index], avenues[index + letters.length]],
    z,
    joins: /[pf]/.test(letters),
  }));
}

export function planBlocks(): Block[] {
  const blocks: Block[] = [];
  for (const [row, [, z, uses]] of ROWS.slice(0, -1).entries()) {
    for (const { joins, ...block } of blocksOfRow(uses, [z, ROWS[row + 1][1]])) {
      const above = blocks.find(({ use, z: span }) => use === block.use && span[1] === z);
      if (joins && above) above.z = [above.z[0], block.z[1]];
      else blocks.push(block);
    }
  }
  return blocks;
}

export function middleOf([low, high]: Span): number {
  return (low + high) / 2;
}

/** What lies inside a block's pavement, or `marginM` further in. */
export function plotOf({ x, z }: Bounds, marginM = 0): Bounds {
  const inM = PAVEMENT_M + marginM;
  return {
    x: [x[0] + AVENUE_HALF_M + inM, x[1] - AVENUE_HALF_M - inM],
    z: [z[0] + halfWidthAt(z[0]) + inM, z[1] - halfWidthAt(z[1]) - inM],
  };
}

/** A letter, then metres east and north of a point beyond the south-west corner. */
export function gridId(letter: string, x: number, z: number): string {
  const digits = (metres: number): string => String(Math.round(metres) + 1000).padStart(4, "0");
  return `${letter}${digits(x)}${digits(-z)}`;
}
