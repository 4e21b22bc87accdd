import fc from "fast-check";
import { expect, test } from "vitest";
import { atan2, cos, directionOf, rotationOf, sin, yawOf } from "../../../kernel/space/angles.ts";
import { rotate } from "../../../kernel/space/pose.ts";

const SEEDED = { seed: 1, numRuns: 500 };
const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1e9 }).map((step) => min + ((max - min) * step) / 1e9);

test("sine, cosine and arctangent agree with the engine's to thirteen places", () => {
  const property = fc.property(between(-20, 20), between(-20, 20), (a, b) => {
    expect(sin(a)).toBeCloseTo(Math.sin(a), 13);
    expect(cos(a)).toBeCloseTo(Math.cos(a), 13);
    expect(atan2(a, b)).toBeCloseTo(Math.atan2(a, b), 13);
  });
  fc.assert(property, SEEDED);
});

test("a quarter turn of yaw faces west, and the largest angles still give a direction", () => {
  expect(directionOf(Math.PI / 2)[0]).toBeCloseTo(-1, 13);
  expect(Math.hypot(...directionOf(1e300, -1e300))).toBeCloseTo(1, 13);
});

test("a rotation turns north to the direction of the same angles, whose yaw reads back", () => {
  const property = fc.property(between(-3.1, 3.1), between(-1.5, 1.5), (yaw, pitch) => {
    const direction = directionOf(yaw, pitch);
    const turned = rotate(rotationOf(yaw, pitch), [0, 0, -1]);
    for (const axis of [0, 1, 2]) expect(turned[axis]).toBeCloseTo(direction[axis], 12);
    expect(yawOf(direction)).toBeCloseTo(yaw, 12);
  });
  fc.assert(property, SEEDED);
});
