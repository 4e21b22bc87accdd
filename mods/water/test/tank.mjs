import assert from "node:assert/strict";
import { scenario } from "modyard/testing";

export const LEVEL_M = 5;

export function near(actual, expected, tolerance) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}

/** Water 5 m deep and 400 m square, standing on the plane. It flows north. */
export async function tank(kv = {}) {
  const world = await scenario({ with: ["test/yard"] });
  const body = world.place("core:zone/water", {
    position: [0, LEVEL_M, 0],
    owner: "ncl",
    kv: { size: [400, LEVEL_M, 400], ...kv },
  });
  world.step(6);
  const drop = (id, x = 0, y = LEVEL_M + 0.5, z = 0) => world.place(id, { position: [x, y, z] });
  const heightOf = (thing) => world.get(thing, "transform").position[1];
  return { world, body, drop, heightOf };
}

export const isAwake = (world, thing) => world.entities("water:afloat").includes(thing);
