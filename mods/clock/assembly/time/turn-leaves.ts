import { ramp } from "modyard/sdk";
import { Calendar, Fields, Settings } from "../generated";

// Days of the year, estimated for the north of England.
const BUDS_BURST: f32 = 100;
const FULL_LEAF: f32 = 135;
const LEAVES_TURN: f32 = 262;
const LEAVES_FALL: f32 = 290;
const BARE: f32 = 328;

export function turnLeaves(): void {
  const halfYear = Settings.latitude >= 0 ? 0 : 183;
  const day = ((Calendar.world.dayOfYear + halfYear) % 366) as f32;
  Fields.leafCover.background = ramp(day, BUDS_BURST, FULL_LEAF) - ramp(day, LEAVES_FALL, BARE);
  Fields.leafColour.background = day < BUDS_BURST ? 1 : ramp(day, LEAVES_TURN, BARE);
}
