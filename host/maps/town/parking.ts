// Parked vehicles. They stand on the left of the road, and leave both lanes clear.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { linear } from "../mesh/colour.ts";
import { type Frame, rounded } from "../mesh/frame.ts";
import type { Street } from "./network.ts";
import { AVENUE_HALF_M, HIGH_STREET_Z, halfWidthAt, KERB_M } from "./plan.ts";
import type { Works } from "./works.ts";

const COLOURS = [
  0xb9bcc0, 0x1b1c20, 0xe9e9e4, 0x1f4f9c, 0x5a6068, 0x2b5c43, 0x7a1826, 0xd9a521, 0x5fa3c4,
  0xc8571b,
];
/** From the kerb to the middle of a car or a van. */
const KERBSIDE_M = 1.05;
/** Only the avenues this near to the spawn have cars, since a mod may place only so many. */
const PARKED_WITHIN_M = 215;
/** Of the double yellow lines at each end of an avenue. */
const NO_WAITING_M = 20;
const BUS_STOP_X = -78;

/** Its nose is to the north on the west side of an avenue, and to the south on the east. */
function atKerb(avenueX: number, side: number, z: number): Frame {
  const origin: Vec3 = [avenueX + side * (AVENUE_HALF_M - KERBSIDE_M), 0, z];
  return { origin, yawRad: side < 0 ? 0 : Math.PI };
}

function park(works: Works, kind: string, anchor: string, frame: Frame, hex?: number): void {
  const kv =
    hex === undefined
      ? undefined
      : { build: { paint: linear(hex).map((value) => rounded(value)) } };
  works.placeClass(`ncl:vehicle/${kind}`, anchor, frame, kv);
}

export function parkVehicles(works: Works, streets: readonly Street[]): void {
  park(works, "hatch", "SPAWN", atKerb(0, -1, -8));
  park(works, "saloon", "SPAWN", atKerb(0, 1, -30));
  park(works, "van", "SPAWN", atKerb(0, -1, -38));
  park(works, "bicycle", "SPAWN", { origin: [5.7, KERB_M, -9.5], yawRad: 0 });
  const busZ = HIGH_STREET_Z + halfWidthAt(HIGH_STREET_Z) - 1.45;
  park(works, "double-decker", "SPAWN", { origin: [BUS_STOP_X, 0, busZ], yawRad: Math.PI / 2 });

  for (const { id, isAvenue, from, to } of streets) {
    const [x, middleZ] = [from[0], (from[1] + to[1]) / 2];
    const freeM = (to[1] - from[1]) / 2 - NO_WAITING_M;
    const awayM = Math.hypot(x, middleZ);
    if (!isAvenue || freeM < NO_WAITING_M || awayM > PARKED_WITHIN_M || awayM < NO_WAITING_M)
      continue;
    const dice = works.dice("parking", id);
    for (const side of [-1, 1]) {
      if (!dice.chance(0.7)) continue;
      const frame = atKerb(x, side, middleZ + side * dice.between(6, freeM));
      park(works, dice.pick(["hatch", "hatch", "saloon"]), id, frame, dice.pick(COLOURS));
    }
  }
}
