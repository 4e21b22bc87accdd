// Two tracks across the town at street level, with level crossings and two stations.
import { fence } from "../features/railings.ts";
import { BALLAST, RAIL_TOP_M, track } from "../features/track.ts";
import { FACING, type Frame, spaced, within } from "../mesh/frame.ts";
import { grounded, paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, atHeight, band, box, rectangle, rod } from "../mesh/shapes.ts";
import { MADE_OF, Site } from "../site.ts";
import { SUBSTATION_X } from "./grid.ts";
import { FLAGS } from "./ground.ts";
import { LINE, layLine, RAIL_Y, STATIONS, TRACK_ZS } from "./metro-line.ts";
import { type Block, KERB_M, METRO_Z, plotOf } from "./plan.ts";
import type { Works } from "./works.ts";

const BAY_M = 30;
const BED_Y = KERB_M + 0.02;
const WIRE_M = 5.2;
const PLATFORM = { halfM: 33, z: [3.3, 8] as Span, topM: 1, rampM: 8 };

const STEEL = paint("plain", 0x70777c);
const YELLOW = paint("plain", 0xf2b81c);
const CHARCOAL = paint("plain", 0x2c2f34);

function onLine(x: number, yawRad = 0): Frame {
  return { origin: [x, KERB_M, METRO_Z], yawRad };
}

/** A length of both tracks and their wires, hung from a mast between them. */
function bay(): Site {
  const site = new Site();
  const halfM = BAY_M / 2;
  for (const z of TRACK_ZS) {
    track(site.at([0, BED_Y - KERB_M, z]), [-halfM, halfM]);
    rod(site.trim, CHARCOAL, [-halfM, WIRE_M, z], [halfM, WIRE_M, z], 0.018, 3);
    rod(site.shell, STEEL, [0, 6.3, 0], [0, WIRE_M + 0.1, z], 0.03);
    for (const end of [-halfM, halfM])
      rod(site.trim, CHARCOAL, [0, 6, z * 0.3], [end, WIRE_M + 0.2, z], 0.014, 3);
  }
  rod(site.shell, STEEL, [0, WIRE_M + 0.1, -2], [0, WIRE_M + 0.1, 2], 0.04);
  box(site.shell, STEEL, around(0, 0.22), [0, 6.6], around(0, 0.22));
  site.solidBox(MADE_OF.steel, around(0, 0.22), [0, 6.6], around(0, 0.22));
  return site;
}

/** The road rises to the rails. */
function levelCrossing(works: Works, x: number): void {
  const site = works.site({ origin: [x, 0, METRO_Z], yawRad: 0 });
  const foot = atHeight(rectangle([-7.5, 7.5], [-8, 8]), 0);
  const deck = atHeight(rectangle([-6.5, 6.5], [-3.2, 3.2]), RAIL_Y - 0.02);
  band(site.shell, paint("asphalt", 0xe4e4e4), foot, deck);
  site.shell.face(paint("asphalt", 0xb8b8b8), deck);
  site.solidHull(MADE_OF.asphalt, [...foot, ...deck]);
  for (const yaw of [0, Math.PI]) {
    const { shell } = site.at([0, KERB_M, 0], yaw).at([-5, 0, 9]);
    box(shell, CHARCOAL, around(0, 0.4), [0, 1.1], around(0, 0.4));
    for (let n = 0; n < 6; n++) {
      const stripe = paint("plain", n % 2 === 0 ? 0xc02a24 : 0xf0eee8);
      box(shell, stripe, around(0, 0.14), [1.1 + n * 0.7, 1.8 + n * 0.7], around(0, 0.08));
    }
  }
}

function platform(works: Works, site: Site, { id, name }: (typeof STATIONS)[number]): void {
  const { halfM, z, topM, rampM } = PLATFORM;
  const foot = atHeight(rectangle(around(0, 2 * (halfM + rampM)), z), 0);
  const top = atHeight(rectangle([-halfM, halfM], z), topM);
  band(site.shell, paint("plain", 0x9a968c), foot, top, [0.6, 1]);
  site.shell.face(FLAGS, top);
  site.solidHull(MADE_OF.stone, [...foot, ...top]);

  const deck = site.at([0, topM, 0]);
  deck.trim.level(paint("plain", 0xe8e6e0), [-halfM, halfM], [z[0], z[0] + 0.3], 0.015);
  deck.trim.level(YELLOW, [-halfM, halfM], around(z[0] + 0.9, 0.12), 0.015);
  fence(deck.at([0, 0, z[1] - 0.1]), [-halfM, halfM], 1.3);
  const canopy: [Span, Span, Span] = [around(0, 24), [3.1, 3.45], [z[0] + 0.5, z[1]]];
  box(deck.shell, YELLOW, ...canopy, "frbl");
  box(deck.shell, paint("plain", 0xd8d8d4), ...canopy, "tu");
  deck.solidBox(MADE_OF.steel, ...canopy);
  box(
    deck.shell,
    grounded(paint("plain", 0xe6e0cc)),
    around(0, 22),
    [0, 3.1],
    [z[1] - 0.4, z[1] - 0.2],
  );
  for (const x of spaced(-13, 13, 4.4))
    box(deck.shell, CHARCOAL, around(x, 0.16), [0, 3.1], [z[1] - 0.6, z[1] - 0.4]);
  for (const x of [-22, 0, 22]) {
    const board = deck.at([x, 2, z[1] - 0.5], Math.PI).trim;
    box(board, YELLOW, around(0, 3.6), around(0, 0.6), [-0.08, 0], ALL_SIDES);
    for (const post of x === 0 ? [] : [-1.6, 1.6])
      box(board, CHARCOAL, around(post, 0.08), [-2, 0], [-0.16, -0.08]);
    works.lettering.write(board, {
      text: name,
      face: "sans",
      hex: 0x1c1c20,
      heightM: 0.36,
      maxWidthM: 3.2,
    });
  }
  for (const x of [-5.2, 5.2]) works.place("bench", id, deck.at([x, 0, z[1] - 1], Math.PI).frame);
  for (const x of [-28, -16, 16, 28])
    works.place("street-lamp", id, deck.at([x, 0, z[1] - 0.5], Math.PI).frame);

  for (const end of [-1, 1]) {
    const x = end * (halfM + rampM + 1.5);
    site.shell.level(FLAGS, around(x, 3), [z[0], 15.5], 0.04);
    totem(works, site.at([x + 2.2, 0, 14.8]));
  }
}

function totem(works: Works, site: Site): void {
  box(site.shell, CHARCOAL, around(0, 0.16), [0, 3.4], around(0, 0.16));
  box(site.shell, YELLOW, around(0, 0.9), [3.4, 4.3], around(0, 0.9), ALL_SIDES);
  const words = { text: "M", face: "sans", hex: 0x1c1c20, heightM: 0.6, maxWidthM: 0.7 } as const;
  for (const yaw of Object.values(FACING))
    works.lettering.write(site.trim.at([0, 3.85, 0], yaw).at([0, 0, 0.45]), words);
}

function lineside(works: Works, block: Block): void {
  const { x } = plotOf(block);
  const dice = works.dice("lineside", ...x);
  works.ground.level(BALLAST, x, around(METRO_Z, 8), BED_Y);
  const middles = spaced(...x, 10);
  for (const middle of middles) {
    if (STATIONS.some((station) => Math.abs(station.x - middle) < 50)) continue;
    for (const side of [-1, 1]) {
      fence(
        works.site(within(onLine(middle), [0, 0, side * 6])),
        around(0, (x[1] - x[0]) / middles.length),
        1.8,
      );
      const isYard = side > 0 && middle > SUBSTATION_X[0] - 4 && middle < SUBSTATION_X[1] + 4;
      if (dice.chance(0.35) && !isYard)
        works.trees.plant("lime", [middle, KERB_M, METRO_Z + side * dice.between(9, 13)], dice);
    }
  }
}

export function buildMetro(works: Works, blocks: readonly Block[]): void {
  const model = bay();
  for (const x of spaced(...LINE, BAY_M)) works.copy(model, onLine(x));
  for (const block of blocks) lineside(works, block);
  for (const block of blocks.slice(1)) levelCrossing(works, block.x[0]);
  for (const station of STATIONS)
    for (const yaw of [0, Math.PI]) platform(works, works.site(onLine(station.x, yaw)), station);
  for (const x of LINE) {
    const site = works.site(onLine(x + Math.sign(x) * 0.4));
    const buffer: [Span, Span, Span] = [around(0, 0.8), [0, RAIL_TOP_M + 1.1], around(0, 6.4)];
    box(site.shell, grounded(paint("plain", 0xa83028)), ...buffer);
    site.solidBox(MADE_OF.steel, ...buffer);
  }
  layLine(works);
}
