import { IRON } from "../features/masonry.ts";
import { ribbon } from "../features/ribbon.ts";
import { type Frame, type Point, within } from "../mesh/frame.ts";
import { paint } from "../mesh/materials.ts";
import { around, circle, closed, rectangle, rod } from "../mesh/shapes.ts";
import { MADE_OF } from "../site.ts";
import { enclose, scatterTrees, standing } from "./open-ground.ts";
import { type Block, KERB_M, middleOf, plotOf } from "./plan.ts";
import type { Works } from "./works.ts";

const WHITE_LINE = paint("plain", 0xdfe2d8);

function goal(works: Works, frame: Frame): void {
  const site = works.site(frame);
  for (const x of [-3.66, 3.66]) {
    rod(site.shell, WHITE_LINE, [x, 0, 0], [x, 2.5, 0], 0.07, 6);
    rod(site.trim, IRON, [x, 0, -1.6], [x, 2.4, 0], 0.025);
    site.solidBox(MADE_OF.steel, around(x, 0.12), [0, 2.5], around(0, 0.12));
  }
  rod(site.shell, WHITE_LINE, [-3.66, 2.44, 0], [3.66, 2.44, 0], 0.07, 6);
  site.solidBox(MADE_OF.steel, around(0, 7.32), around(2.44, 0.12), around(0, 0.12));
}

export function buildField(works: Works, block: Block): void {
  const [east, south] = [middleOf(block.x), middleOf(block.z)];
  const name = "Recreation Ground";
  works.registry.push({ id: "FIELD", kind: "park", name, position: [east, KERB_M, south] });
  enclose(works, plotOf(block, 0.2));
  for (const yawRad of [0, Math.PI]) {
    const half = standing([east, south], yawRad);
    const pen = works.ground.at(half.origin, yawRad);
    const lines = [rectangle([-34, 34], [-52, 0]), rectangle([-20, 20], [-52, -35.5])];
    if (yawRad === 0) lines.push(circle([0, 0], 9.15, 28));
    for (const line of lines) ribbon(pen, WHITE_LINE, closed(line), 0.14, 0.03);
    goal(works, within(half, [0, 0, -52]));
  }
  const isClear = ([x, z]: Point): boolean => Math.abs(x - east) > 55 || Math.abs(z - south) > 70;
  scatterTrees(works, works.dice("field"), plotOf(block, 4), 24, isClear);
}
