// The steps down the quay, the stage that floats beside them, and the boat that lies there.
import { IRON } from "../features/masonry.ts";
import { FACING } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import type { Pen, Span } from "../mesh/pen.ts";
import { around, box, rod } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { BED_Y, KERB_M, RIVER_Z, TIDE_M, WATER_Y } from "./plan.ts";
import type { Works } from "./works.ts";

/** At the east end of a gap in the quay's railings. */
const HEAD_X = -33;
const FLIGHT: Span = [0, 1.6];
const RISE_M = 0.225;
const GOING_M = 0.4;
const STAGE = { x: 4, z: 2.75, lengthM: 12, widthM: 2.2, draughtM: 0.29 };
const BOAT = { z: 5.1, draughtM: 0.23 };

/** The mesh of `ncl:prop/landing-stage`. */
export function landingStage(pen: Pen): void {
  const width = around(0, STAGE.widthM);
  box(pen, paint("smooth", 0x2b2f33), around(0, STAGE.lengthM), [0, 0.64], width);
  const planks = 30;
  const eachM = STAGE.lengthM / planks;
  for (let n = 0; n < planks; n++) {
    const timber = paint("smooth", [0x9c8461, 0x8f7855, 0xa58c68][n % 3]);
    box(
      pen,
      timber,
      around((n + 0.5 - planks / 2) * eachM, eachM - 0.03),
      [0.64, 0.7],
      width,
      "ftb",
    );
  }
}

/** The stage runs the length of the steps, so at any tide one of them is level with it. */
export function buildLanding(works: Works): void {
  const site = works.site({ origin: [HEAD_X, 0, RIVER_Z[0]], yawRad: 0 });
  const step = (x: Span, topY: number): void => {
    const stone = paint("ashlar", topY > WATER_Y + 0.9 ? 0xb0aca4 : 0x6c7858);
    box(site.shell, stone, x, [BED_Y, topY], FLIGHT, "frlt");
    site.solidBox(MADE_OF.stone, x, [BED_Y, topY], FLIGHT);
  };
  step([-4, 0], KERB_M);
  const steps = Math.floor((KERB_M - WATER_Y + TIDE_M) / RISE_M);
  for (let n = 0; n < steps; n++) step([n * GOING_M, (n + 1) * GOING_M], KERB_M - (n + 1) * RISE_M);
  for (const x of around(STAGE.x, STAGE.lengthM + 0.5)) {
    rod(site.shell, IRON, [x, BED_Y, STAGE.z], [x, 1.6, STAGE.z], 0.2, 8);
    site.solidBox(MADE_OF.steel, around(x, 0.3), [BED_Y, 1.6], around(STAGE.z, 0.3));
  }

  works.place("landing-stage", "QUAY", site.at([STAGE.x, WATER_Y - STAGE.draughtM, STAGE.z]).frame);
  const berth = site.at([STAGE.x, WATER_Y - BOAT.draughtM, BOAT.z], FACING.east);
  works.placeClass("ncl:vehicle/launch", "QUAY", berth.frame);
}
