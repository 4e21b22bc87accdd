// People who stand about where players pass. Their class faces -z, unlike a prop's.
import { FACING } from "../mesh/frame.ts";
import { HIGH_STREET_Z, KERB_M } from "./plan.ts";
import type { Works } from "./works.ts";

interface Stand {
  /** The registry entry that they stand by, and how far east and south of it. */
  anchor: string;
  offset: [east: number, south: number];
  facing: keyof typeof FACING;
  /** The last part of their class's id. */
  who: string;
  job?: string;
}

const PAVEMENT_M = 8.6;

const SHOPPERS = ["pensioner", "townsman", "townswoman", "townsperson"];

const STANDS: Stand[] = [
  { anchor: "SPAWN", offset: [-5.9, -11], facing: "east", who: "townswoman" },
  { anchor: "SPAWN", offset: [5.9, -27], facing: "west", who: "roadworker" },
  { anchor: "SPAWN", offset: [-5.9, -52], facing: "east", who: "townsperson" },
  ...[-70, -18, 21, 64].map((east, n): Stand => {
    const isNorthSide = n % 2 === 0;
    const south = HIGH_STREET_Z + (isNorthSide ? -PAVEMENT_M : PAVEMENT_M);
    return {
      anchor: "SPAWN",
      offset: [east, south],
      facing: isNorthSide ? "south" : "north",
      who: SHOPPERS[n],
      job: "shopper",
    };
  }),
  { anchor: "QUAY", offset: [-14, 0], facing: "south", who: "angler", job: "angler" },
  { anchor: "FIELD", offset: [6, 6], facing: "south", who: "townsman" },
];

export function placeTownsfolk(works: Works): void {
  for (const { anchor, offset, facing, who, job } of STANDS) {
    const position = works.registry.find(({ id }) => id === anchor)?.position;
    if (!position) throw new Error(`The town has no ${anchor}.`);
    const origin = [position[0] + offset[0], KERB_M, position[2] + offset[1]] as const;
    const frame = { origin, yawRad: FACING[facing] + Math.PI };
    works.placeClass(`ncl:npc/${who}`, anchor, frame, job ? { facts: `job=${job}` } : undefined);
  }
}
