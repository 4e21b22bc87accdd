// What is worn from the neck down. Each layer has more ease than those that it goes over.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import {
  ARMS,
  type Form,
  LEG_OUT_M,
  LEGS,
  type Ring,
  SIDES,
  TRUNK,
} from "../../looks/mannequin/forms.ts";
import {
  anglesRound,
  lump,
  type Patch,
  pointOn,
  ringAt,
  sheet,
  skinOf,
} from "../../looks/mannequin/patches.ts";
import { type Collection, cut, dyed, eased, fast, panel, tube } from "./tailoring.ts";

const EASE_M = { legs: 0.007, top: 0.013, coat: 0.022 };
const WRIST_Y = -0.525;
const COLLAR_M = 1.51;
const TOP = 2;

function sleeves(fromY: number, easeM: number, toY = TOP): Patch[] {
  return ARMS.map((arm) => tube(arm, fromY, toY, easeM));
}

function onLegs(fromY: number, toY: number, easeM: number): Patch[] {
  return LEGS.map((leg) => tube(leg, fromY, toY, easeM));
}

/** Above the crotch a trouser leg widens into half of the hips, and meets the other at a seam. */
const HIPS: [outM: number, ring: Ring][] = [
  [0.065, [0.87, 0.112, 0.101, 0.006]],
  [0.035, [0.95, 0.136, 0.11, 0.007]],
];

/** `cuff` is its rings below the thigh. */
function trouserLegs(cuff: Ring[]): Patch[] {
  return LEGS.map((leg, index) => {
    const side = SIDES[index];
    const [[y, across, deep, back]] = cuff;
    const hem: Ring = [y - 0.006, across - 0.012, deep - 0.012, back];
    const thigh = [0.7, 0.8].map((upM) => ringAt(eased(leg, EASE_M.legs), upM));
    const placed = [
      ...[hem, ...cuff, ...thigh].map((ring): [number, Ring] => [LEG_OUT_M, ring]),
      ...HIPS,
    ];
    const round = { rings: [], sides: 12, squareness: 2.2 };
    const rows = placed.map(([outM, ring]) =>
      anglesRound(round).map((angleRad): Vec3 => {
        const [x, up, z] = pointOn(round, ring, angleRad);
        return [side * Math.max(0, outM + side * x), up, z];
      }),
    );
    return sheet(rows);
  });
}

/** It hangs straight from the calf, over a shoe. */
const LONG_LEG: Ring[] = [
  [0.085, 0.05, 0.06, 0.002],
  [0.16, 0.052, 0.06, 0.005],
  ...cut(eased(LEGS[0], EASE_M.legs), 0.355, 0.6).rings.slice(1, -1),
];

/** The trunk, with cloth that hangs round both legs from the hips. */
function skirted(hemM: number, flareM: number): Form {
  const skirt = [0, 0.4, 0.7].map((share): Ring => {
    const flare = flareM * (1 - share);
    return [hemM + (0.92 - hemM) * share, 0.178 + flare, 0.112 + flare, 0.004];
  });
  return { ...TRUNK, rings: [...skirt, ...cut(TRUNK, 0.94, TOP).rings] };
}

/** Cloth that is seen from below needs an inside. */
function lining(form: Form): Patch {
  return skinOf({ ...form, rings: cut(form, form.rings[0][0], 0.9).rings.reverse() });
}

const mirrored = ([from, to]: number[]): number[][] => [
  [from, to],
  [-to, -from],
];

const waist = tube(TRUNK, 0.94, 1.03, EASE_M.legs);
const SKIRT = skirted(0.56, 0.03);
const COAT = skirted(0.62, 0.015);
const OVER_COAT_M = EASE_M.coat + 0.004;
const collar = tube(TRUNK, 1.5, 1.55, 0.03);

export const CLOTHES: Collection = {
  "t-shirt": [dyed(1, "white", tube(TRUNK, 0.96, COLLAR_M, EASE_M.top), ...sleeves(-0.17, 0.009))],
  jumper: [
    dyed(1, "green", tube(TRUNK, 0.96, COLLAR_M, EASE_M.top), ...sleeves(WRIST_Y, 0.009)),
    dyed(2, "charcoal", tube(TRUNK, 1.5, 1.525, 0.014), ...sleeves(WRIST_Y - 0.004, 0.012, -0.49)),
  ],

  jacket: [
    dyed(1, "blue", tube(TRUNK, 0.93, COLLAR_M, EASE_M.coat), ...sleeves(WRIST_Y - 0.01, 0.018)),
    dyed(
      2,
      "charcoal",
      collar,
      panel(TRUNK, [0.93, 1.5], [-0.035, 0.035], OVER_COAT_M),
      ...mirrored([0.35, 0.8]).map((arc) => panel(TRUNK, [1.05, 1.068], arc, OVER_COAT_M)),
    ),
  ],
  hoodie: [
    dyed(
      1,
      "mustard",
      tube(TRUNK, 0.93, COLLAR_M, EASE_M.coat),
      ...sleeves(WRIST_Y - 0.01, 0.018),
      lump([0, 1.49, 0.06], [0.115, 0.06, 0.105]),
      lump([0, 1.06, -0.105], [0.11, 0.07, 0.028], 3),
    ),
    dyed(
      2,
      "white",
      ...mirrored([0.17, 0.21]).map((arc) => panel(TRUNK, [1.33, 1.49], arc, OVER_COAT_M)),
    ),
  ],
  "long-coat": [
    dyed(
      1,
      "tan",
      tube(COAT, 0.63, COLLAR_M, EASE_M.coat),
      lining(cut(COAT, 0.625, TOP)),
      ...sleeves(WRIST_Y - 0.01, 0.018),
      collar,
    ),
    dyed(
      2,
      "brown",
      tube(COAT, 1.06, 1.1, OVER_COAT_M),
      panel(COAT, [0.63, 1.5], [-0.02, 0.02], OVER_COAT_M),
    ),
  ],
  "hi-vis": [
    dyed(1, "fluorescent", tube(TRUNK, 0.95, 1.495, EASE_M.coat)),
    fast(
      "silver",
      ...[1.03, 1.15].map((y) => skinOf(cut(eased(TRUNK, OVER_COAT_M), y, y + 0.045))),
      ...[...mirrored([0.42, 0.68]), ...mirrored([2.46, 2.72])].map((arc) =>
        panel(TRUNK, [1.195, 1.495], arc, OVER_COAT_M),
      ),
    ),
  ],

  trousers: [dyed(1, "denim", waist, ...trouserLegs(LONG_LEG))],
  shorts: [dyed(1, "sand", waist, ...trouserLegs([[0.56, 0.071, 0.077]]))],
  skirt: [dyed(1, "wine", tube(SKIRT, 0.57, 1.03, EASE_M.legs), lining(cut(SKIRT, 0.565, TOP)))],

  trainers: [dyed(1, "white", ...onLegs(0.02, 0.1, 0.007)), dyed(2, "silver", ...LEGS.map(sole))],
  boots: [dyed(1, "brown", ...onLegs(0.02, 0.21, 0.008)), fast("black", ...LEGS.map(sole))],

  gloves: [dyed(1, "black", ...sleeves(-TOP, 0.008, -0.52))],
  rucksack: [
    dyed(1, "olive", lump([0, 1.25, 0.175], [0.135, 0.19, 0.075], 3.5)),
    dyed(
      2,
      "charcoal",
      lump([0, 1.18, 0.245], [0.095, 0.075, 0.03], 3.5),
      ...SIDES.flatMap((side) =>
        [0.62, 2.52].map((middle) =>
          panel(TRUNK, [1.22, 1.5], [side * middle - 0.11, side * middle + 0.11], 0.03),
        ),
      ),
    ),
  ],
  scarf: [
    dyed(1, "red", tube(TRUNK, 1.495, 1.56, 0.04), panel(TRUNK, [1.2, 1.51], [0.12, 0.5], 0.035)),
  ],
};

function sole(leg: Form): Patch {
  const rim = (y: number): Ring => [y, 0.055, 0.132, -0.055];
  return skinOf({
    ...leg,
    rings: [[0, 0, 0, -0.055], rim(0), rim(0.024), [0.026, 0.04, 0.11, -0.055]],
  });
}
