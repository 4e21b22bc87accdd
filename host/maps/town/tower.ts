import { SANDSTONE, wall } from "../features/masonry.ts";
import { linear } from "../mesh/colour.ts";
import { FACING } from "../mesh/frame.ts";
import type { Paint } from "../mesh/materials.ts";
import { ALL_SIDES, around, box } from "../mesh/shapes.ts";
import { MADE_OF, type Site } from "../site.ts";

/** Tints their doors. */
export const OAK = linear(0x6a4428);

/** A square tower round the site's origin, from `footM` up. Gives each face's frame. */
export function tower(
  site: Site,
  facing: Paint,
  widthM: number,
  cornices: number[],
  footM = 0,
): Site[] {
  const heightM = cornices[cornices.length - 1];
  const plan = around(0, widthM);
  const over = around(0, widthM + 0.6);
  for (const y of cornices) box(site.shell, SANDSTONE, over, [y - 0.4, y + 0.05], over, ALL_SIDES);
  site.solidBox(MADE_OF.stone, plan, [footM, heightM], plan);
  return Object.values(FACING).map((yaw) => {
    const face = site.at([0, 0, 0], yaw).at([0, 0, widthM / 2]);
    wall(face.shell.at([0, footM, 0]), facing, plan, heightM - footM);
    return face;
  });
}
