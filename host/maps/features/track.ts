import { spaced } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { around, box } from "../mesh/shapes.ts";
import type { Site } from "../site.ts";

export const BALLAST = paint("gravel", 0xa8a09c);
/** Above the ballast. */
export const RAIL_TOP_M = 0.14;

const GAUGE_M = 1.435;
const RAIL_HEAD_M = 0.07;

/** One straight length of standard-gauge track along x, on ballast at y = 0. */
export function track({ shell, trim }: Site, x: Span): void {
  for (const side of [-1, 1]) {
    const z = around((side * (GAUGE_M + RAIL_HEAD_M)) / 2, RAIL_HEAD_M);
    box(shell, paint("plain", 0x5c3e2c), x, [0, RAIL_TOP_M], z, "fb");
    shell.level(paint("plain", 0xb8bcc0), x, z, RAIL_TOP_M);
  }
  const sleeper = paint("plain", 0x8c877c);
  for (const at of spaced(...x, 0.75)) trim.level(sleeper, around(at, 0.26), around(0, 2.5), 0.03);
}
