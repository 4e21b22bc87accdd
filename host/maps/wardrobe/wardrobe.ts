// The files that `core`'s wear and pattern documents name, and the mannequin for authors.
import { ARMS, HEAD, LEGS, TRUNK } from "../../looks/mannequin/forms.ts";
import { skinOf } from "../../looks/mannequin/patches.ts";
import { Canvas } from "../textures/canvas.ts";
import { CLOTHES } from "./clothes.ts";
import { HEADWEAR } from "./headwear.ts";
import { fast } from "./tailoring.ts";
import { writeCollection } from "./write-collection.ts";

const SIDE = 32;

/** Dark bars on white, since a pattern is multiplied by the cloth's tint. */
function weave(
  draw: (bar: (area: [number, number, number, number], depth: number) => void) => void,
): Uint8Array {
  const canvas = new Canvas(SIDE, SIDE);
  canvas.fill(canvas.whole, [1, 1, 1]);
  draw((area, depth) => canvas.fill(area, [0, 0, 0], depth));
  return canvas.toPng().bytes;
}

/** By path from the root of the repository. */
export async function wardrobeFiles(): Promise<Map<string, Uint8Array>> {
  const body = [TRUNK, HEAD, ...ARMS, ...LEGS].map((form) => skinOf(form));
  const check = weave((bar) => {
    bar([0, 0, SIDE, SIDE / 2], 0.4);
    bar([0, 0, SIDE / 2, SIDE], 0.4);
  });
  return new Map([
    [
      "content/core/generated/wardrobe.glb",
      await writeCollection({ ...HEADWEAR, ...CLOTHES }, true),
    ],
    ["content/core/generated/stripes.png", weave((bar) => bar([0, 0, SIDE, SIDE / 2], 0.75))],
    ["content/core/generated/check.png", check],
    [
      "sdk/generated/mannequin.glb",
      await writeCollection({ mannequin: [fast("silver", ...body)] }, false),
    ],
  ]);
}
