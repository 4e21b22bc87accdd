import type { Vec3 } from "../../../kernel/space/pose.ts";
import { FACING } from "../mesh/frame.ts";
import { KERB_M } from "./plan.ts";
import type { Works } from "./works.ts";

/** Things to try within a few steps of the spawn, clear of the middle of the road. */
export function furnishSpawn(works: Works): void {
  const put = (prop: string, origin: Vec3, yawRad = 0): void =>
    works.place(prop, "SPAWN", { origin, yawRad });
  works.registry.push({
    id: "SPAWN",
    kind: "place",
    name: "Where players arrive",
    position: [0, 0, 0],
  });
  put("bin-green", [4.7, KERB_M, -5], FACING.west);
  put("bin-blue", [4.75, KERB_M, -5.9], FACING.west + 0.15);
  put("hydrant", [-4.5, KERB_M, -4.5], FACING.west + 0.9);
  put("bench", [-6.05, KERB_M, -8], FACING.east);
  for (const [x, z] of [
    [3.6, -17],
    [2.6, -18.2],
    [2.4, -19.8],
    [2.6, -21.4],
    [3.6, -22.6],
  ])
    put("cone", [x, 0, z], z);
  put("gas-bottle", [4.4, KERB_M, -18.4]);
  put("crate", [3.45, 0, -19.4]);
  put("crate", [3.45, 0, -20.1]);
  put("crate", [3.45, 0.6, -19.75], 0.3);
}
