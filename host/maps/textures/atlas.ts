import type { MaterialName, Picture } from "../mesh/materials.ts";
import type { Area } from "./canvas.ts";

/** Every atlas is this many pixels each way. */
export const ATLAS_PX = 1024;

/** Leaves a pixel all round, so that filtering does not reach the next picture. */
export function pictureAt(material: MaterialName, [left, top, width, height]: Area): Picture {
  const [right, bottom] = [left + width - 1, top + height - 1];
  return {
    material,
    area: [(left + 1) / ATLAS_PX, (top + 1) / ATLAS_PX, right / ATLAS_PX, bottom / ATLAS_PX],
  };
}

/** A part of an area, in fractions of its size. */
export function partOf([left, top, width, height]: Area, [x, y, across, down]: Area): Area {
  return [left + x * width, top + y * height, across * width, down * height];
}

export function inset([left, top, width, height]: Area, pixels: number): Area {
  return [left + pixels, top + pixels, width - 2 * pixels, height - 2 * pixels];
}
