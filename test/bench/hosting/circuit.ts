// A lap of twelve blocks of the town, along the crowns of its streets.
import { add, lengthOf, scale, subtract } from "../../../kernel/space/pose.ts";

/** Junctions, clockwise from the north-west. */
const CORNERS = [
  [-290, 0, 35],
  [58, 0, 35],
  [58, 0, 231],
  [-290, 0, 231],
];
const SIDES = CORNERS.map((from, index) => {
  const way = subtract(CORNERS[(index + 1) % CORNERS.length], from);
  return { from, lengthM: lengthOf(way), heading: scale(way, 1 / lengthOf(way)) };
});
export const LAP_M = SIDES.reduce((sum, { lengthM }) => sum + lengthM, 0);

export function onCircuit(alongM: number) {
  let leftM = alongM % LAP_M;
  for (const { from, lengthM, heading } of SIDES) {
    if (leftM < lengthM) {
      return { position: add(from, scale(heading, leftM)), heading, toCornerM: lengthM - leftM };
    }
    leftM -= lengthM;
  }
}
