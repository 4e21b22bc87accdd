import { clamp } from "../../../kernel/space/clamp.ts";
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { distance, type Point } from "../mesh/frame.ts";
import type { Paint } from "../mesh/materials.ts";
import type { Pen } from "../mesh/pen.ts";

/** A mitre at a sharp bend is cut off at this many times the offset. */
const MITRE_LIMIT = 2;

function rightOf(from: Point, to: Point): Point {
  const lengthM = distance(from, to) || 1;
  return [(from[1] - to[1]) / lengthM, (to[0] - from[0]) / lengthM];
}

/** A line moved sideways, to the right of its direction. One that ends where it starts stays shut. */
export function offsetLine(line: readonly Point[], rightM: number): Point[] {
  const last = line.length - 1;
  const isLoop = distance(line[0], line[last]) === 0;
  const legRight = (leg: number): Point => {
    const index = isLoop ? (leg + last) % last : clamp(leg, 0, last - 1);
    return rightOf(line[index], line[index + 1]);
  };
  return line.map(([x, z], n) => {
    const [before, after] = [legRight(n - 1), legRight(n)];
    const agreement = 1 + before[0] * after[0] + before[1] * after[1];
    const reach = rightM / Math.max(agreement, 2 / MITRE_LIMIT ** 2);
    return [x + (before[0] + after[0]) * reach, z + (before[1] + after[1]) * reach];
  });
}

/** A level strip along a line of two or more points. */
export function ribbon(
  pen: Pen,
  paint: Paint,
  line: readonly Point[],
  widthM: number,
  y: number,
): void {
  const [left, right] = [-widthM / 2, widthM / 2].map((offsetM) =>
    offsetLine(line, offsetM).map(([x, z]): Vec3 => [x, y, z]),
  );
  for (let n = 1; n < line.length; n++)
    pen.face(paint, [right[n - 1], right[n], left[n], left[n - 1]]);
}
