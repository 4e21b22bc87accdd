import { PerspectiveCamera } from "three";
import { expect, test } from "vitest";
import { screenPlaceOf } from "../../../host/client/ui/overlay/screen-place.ts";

/** At the origin, looking north, with a square view of 90 degrees. */
const camera = new PerspectiveCamera(90, 1);

test("a place in view is pinned where it is drawn", () => {
  const { x, y, bearingRad } = screenPlaceOf([5, -2, -10], camera);
  expect([x, y]).toEqual([expect.closeTo(0.5), expect.closeTo(-0.2)]);
  expect(bearingRad).toBeUndefined();
});

test.each([
  ["to the right", [30, 0, -10], 90],
  ["overhead", [0, 30, -10], 0],
  ["straight behind", [0, 5, 10], 180],
  ["behind and to the left", [-10, 0, 10], -135],
])("a place %s gets an arrow that points there", (_, position, degrees) => {
  const { x, y, bearingRad } = screenPlaceOf(position, camera);
  expect((bearingRad * 180) / Math.PI).toBeCloseTo(degrees);
  expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(0.7);
});
