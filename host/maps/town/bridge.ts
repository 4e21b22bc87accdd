// The road bridge between the quays.
import type { Vec3 } from "../../../kernel/space/pose.ts";
import { fence } from "../features/railings.ts";
import { FACING } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import type { Span } from "../mesh/pen.ts";
import { ALL_SIDES, around, box, rod } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { FLAGS } from "./ground.ts";
import { BED_Y, KERB_M, middleOf, RIVER_Z } from "./plan.ts";
import type { Works } from "./works.ts";

const BRIDGE_HALF_M = 7;
const BRIDGE_GREEN = paint("plain", 0x3f6b56);

/** A steel arch that carries the road on hangers. Its x axis crosses the river. */
export function buildBridge(works: Works): void {
  const site = works.site({ origin: [0, 0, middleOf(RIVER_Z)], yawRad: FACING.east });
  const halfM = (RIVER_Z[1] - RIVER_Z[0]) / 2;
  const span: Span = [-halfM, halfM];
  site.shell.level(paint("asphalt", 0xf0f0f0), span, [-4, 4]);
  box(site.shell, BRIDGE_GREEN, span, [-1.1, KERB_M], around(0, 2 * BRIDGE_HALF_M), "fbu");
  site.solidBox(MADE_OF.asphalt, span, [-1.1, 0], around(0, 2 * BRIDGE_HALF_M));
  const panels = 14;
  const chord = (n: number, riseM: number, footM: number, z: number): Vec3 => {
    const along = (2 * n) / panels - 1;
    return [along * halfM, footM + riseM * (1 - along * along), z];
  };
  for (const yaw of [0, Math.PI]) {
    const side = site.at([0, 0, 0], yaw);
    const z = BRIDGE_HALF_M + 0.3;
    box(side.shell, FLAGS, span, [0, KERB_M], [4, BRIDGE_HALF_M], "tb");
    side.solidBox(MADE_OF.stone, span, [0, KERB_M], [4, BRIDGE_HALF_M]);
    fence(side.at([0, KERB_M, BRIDGE_HALF_M - 0.1]), span, 1.3);
    for (let n = 0; n <= panels; n++) {
      const [lower, upper] = [chord(n, 20, -1.5, z), chord(n, 17, 4.5, z)];
      const member = (to: Vec3, from: Vec3, radiusM: number): void =>
        rod(side.shell, BRIDGE_GREEN, from, to, radiusM);
      member(lower, upper, 0.2);
      if (lower[1] > 1) member(lower, [lower[0], 0, z], 0.08);
      if (lower[1] > 7) member(upper, [upper[0], upper[1], 0], 0.18);
      if (n === panels) continue;
      member(lower, chord(n + 1, 20, -1.5, z), 0.48);
      member(upper, chord(n + 1, 17, 4.5, z), 0.4);
      member(
        n < panels / 2 ? upper : lower,
        n < panels / 2 ? chord(n + 1, 20, -1.5, z) : chord(n + 1, 17, 4.5, z),
        0.15,
      );
    }
    for (const end of span) {
      const pylon: [Span, Span, Span] = [
        around(end, 4),
        [BED_Y, 8],
        [BRIDGE_HALF_M - 0.2, BRIDGE_HALF_M + 3],
      ];
      box(side.shell, paint("ashlar", 0xd4d4d4), ...pylon);
      box(
        side.shell,
        paint("ashlar"),
        around(end, 4.5),
        [7, 7.5],
        [BRIDGE_HALF_M - 0.45, BRIDGE_HALF_M + 3.25],
        ALL_SIDES,
      );
      side.solidBox(MADE_OF.stone, ...pylon);
    }
  }
}
