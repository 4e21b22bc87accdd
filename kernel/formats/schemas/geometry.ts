import { WORLD_RADIUS_M } from "../space.ts";
import { annotate, between, marked, quadruple, quantity, triple } from "./building-blocks.ts";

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
