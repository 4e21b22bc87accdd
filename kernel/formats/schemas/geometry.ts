import { WORLD_RADIUS_M } from "../space.ts";
import { meshPath } from "./asset-paths.ts";
import {
  annotate,
  between,
  list,
  marked,
  object,
  optional,
  positive,
  quadruple,
  quantity,
  required,
  text,
  triple,
} from "./building-blocks.ts";

export const coordinate = between(-WORLD_RADIUS_M, WORLD_RADIUS_M);

/** Metres: x east, y up, z south. */
export const position = annotate(triple(coordinate), { expected: "three numbers, [x, y, z]" });

export const direction = marked(position, { is: "direction" });

export const rotation = marked(
  annotate(quadruple(quantity), { expected: "a quaternion of four numbers, [x, y, z, w]" }),
  { is: "rotation" },
);

export const length = annotate(between(0, WORLD_RADIUS_M), {
  minimum: undefined,
  exclusiveMinimum: 0,
});

export const lods = list(
  object({
    mesh: required(meshPath, "A glTF file in this mod."),
    node: optional(text(), "The node to draw. The default is the whole scene."),
    maxDist: required(positive, "Drawn up to this many metres away. Each is more than the last."),
  }),
  { maxItems: 8 },
);
