// Hair, hats, and what is worn on the face.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { HEAD, type Ring, SIDES } from "../../looks/mannequin/forms.ts";
import { lump, type Patch, skinOf } from "../../looks/mannequin/patches.ts";
import { type Collection, dyed, fast, panel, scalp, tube } from "./tailoring.ts";

const CROPPED = [1.757, 1.757, 1.752, 1.715, 1.69, 1.66, 1.635, 1.625, 1.62];
const hanging = (toM: number): number[] => [1.738, 1.736, 1.72, ...Array(6).fill(toM)];

function hat(...rings: Ring[]): Patch {
  return skinOf({ ...HEAD, rings });
}

/** It sticks out over the brow by `reachM`. */
function peak(y: number, reachM: number): Patch {
  return lump([0, y, -0.085], [0.08, 0.007, reachM], 2.6);
}

function rim(side: number): Patch {
  const rings: Ring[] = [
    [-0.002, 0.022, 0.015],
    [-0.002, 0.027, 0.02],
    [0.003, 0.027, 0.02],
    [0.003, 0.022, 0.015],
  ];
  const place = ([x, y, z]: Vec3): Vec3 => [x + side * 0.034, 1.686 + z, -0.107 - y];
  return skinOf({ rings, sides: 10, squareness: 3, place });
}

const temple = (side: number): Patch =>
  panel(HEAD, [1.688, 1.694], side < 0 ? [-1.6, -0.62] : [0.62, 1.6], 0.008);

export const HEADWEAR: Collection = {
  "shaved-head": [dyed(1, "espresso", scalp(CROPPED, 0.002))],
  "short-hair": [
    dyed(1, "chestnut", scalp(CROPPED, 0.011), lump([0.008, 1.778, -0.05], [0.062, 0.03, 0.052])),
  ],
  "thick-hair": [dyed(1, "raven", scalp(CROPPED, 0.03))],
  bob: [dyed(1, "auburn", scalp(hanging(1.595), 0.015, true))],
  "long-hair": [
    dyed(
      1,
      "blond",
      scalp(hanging(1.53), 0.015, true),
      lump([0, 1.54, 0.078], [0.098, 0.15, 0.046], 2.6),
    ),
  ],
  ponytail: [dyed(1, "honey", scalp(CROPPED, 0.009), lump([0, 1.625, 0.128], [0.03, 0.1, 0.032]))],

  cap: [
    dyed(
      1,
      "red",
      hat(
        [1.722, 0.07, 0.09],
        [1.722, 0.1, 0.118],
        [1.775, 0.094, 0.11],
        [1.815, 0.06, 0.072],
        [1.828, 0, 0],
      ),
    ),
    dyed(2, "charcoal", peak(1.728, 0.105)),
  ],
  "flat-cap": [
    dyed(
      1,
      "khaki",
      hat(
        [1.722, 0.07, 0.09],
        [1.722, 0.1, 0.118],
        [1.755, 0.108, 0.14, -0.018],
        [1.8, 0.082, 0.1, 0.004],
        [1.818, 0, 0, 0.02],
      ),
      peak(1.73, 0.078),
    ),
  ],
  "bobble-hat": [
    dyed(
      1,
      "teal",
      hat([1.75, 0.097, 0.115], [1.79, 0.087, 0.1], [1.83, 0.052, 0.06], [1.845, 0, 0]),
    ),
    dyed(
      2,
      "cream",
      hat([1.712, 0.07, 0.09], [1.714, 0.103, 0.12], [1.755, 0.103, 0.12], [1.76, 0.09, 0.105]),
      lump([0, 1.865, 0], [0.032, 0.032, 0.032]),
    ),
  ],
  "hard-hat": [
    dyed(
      1,
      "white",
      hat(
        [1.722, 0.07, 0.09],
        [1.72, 0.118, 0.155, -0.018],
        [1.728, 0.118, 0.155, -0.018],
        [1.736, 0.101, 0.12],
        [1.79, 0.093, 0.11],
        [1.83, 0.058, 0.07],
        [1.842, 0, 0],
      ),
      lump([0, 1.79, 0], [0.016, 0.06, 0.112], 2.3),
    ),
  ],
  "crash-helmet": [
    dyed(1, "red", tube(HEAD, 1.55, 2, 0.032)),
    fast("black", panel(HEAD, [1.65, 1.735], [-1.15, 1.15], 0.037)),
  ],

  glasses: [
    dyed(
      1,
      "black",
      ...SIDES.map(rim),
      ...SIDES.map(temple),
      lump([0, 1.692, -0.108], [0.011, 0.003, 0.003]),
    ),
  ],
  beard: [
    dyed(1, "espresso", panel(HEAD, [1.54, 1.608], [-1.5, 1.5], 0.007), ...SIDES.map(sideburn)),
  ],
};

function sideburn(side: number): Patch {
  return panel(HEAD, [1.605, 1.65], side < 0 ? [-1.5, -0.6] : [0.6, 1.5], 0.005);
}
