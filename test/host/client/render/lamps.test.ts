import { Vector3 } from "three";
import { expect, test } from "vitest";
import { Air } from "../../../../host/client/render/air/uniforms.ts";
import { LAMPS_IN_CELL, LampGrid } from "../../../../host/client/render/lamps/lamp-grid.ts";
import { MAX_LAMPS } from "../../../../host/client/render/lamps/lamps.ts";
import { frameOf, frameWith } from "../../../fixtures/drawn-content.ts";
import { sceneOf } from "./scene-rig.ts";

const WHITE = [1, 1, 1];
const lampScene = (light) => sceneOf({ classes: [{ id: "m:prop/lamp", components: { light } }] });

/** The lamps that a shader would find at a place, by their numbers. */
function listedAt(lamps, x, z) {
  const air = new Air();
  const placed = lamps.map(([at, candelas, rangeM]) => ({
    position: new Vector3(...at),
    colour: WHITE,
    candelas,
    rangeM,
  }));
  new LampGrid(air).update(placed, new Vector3());
  const { data, width } = air.lampCells.value.image;
  const [column, row] = [x - air.lampCorner.value.x, z - air.lampCorner.value.y].map((m) =>
    Math.floor(m / 8),
  );
  const first = row * width + column * LAMPS_IN_CELL;
  return [...data.subarray(first, first + LAMPS_IN_CELL)].filter(Boolean).map((one) => one - 1);
}

test("the nearest lamps shine, at their offsets, and none is blinding", async () => {
  const scene = await lampScene({ lumens: 1e15, offset: [0, 5, 0] });
  scene.draw(frameOf(Array.from({ length: 600 }, (_, n) => ["m:prop/lamp", [0, 0, 150 - n / 4]])));
  const { lamps } = scene.world;
  expect(lamps).toHaveLength(MAX_LAMPS);
  expect(lamps[0].position.toArray()).toEqual([0, 5, 0.25]);
  expect(lamps[0].candelas).toBe(10_000);
});

test("a spot turns with its thing", async () => {
  const scene = await lampScene({ type: "spot", direction: [0, 0, -1], coneDeg: 60 });
  const facingWest = [1, -1, 0, 0, 0, 0, Math.SQRT1_2, 0, Math.SQRT1_2];
  scene.draw(frameWith({ added: [{ id: 1, classId: "m:prop/lamp" }], poses: [facingWest] }));
  const [{ cone }] = scene.world.lamps;
  expect(cone.direction.x).toBeCloseTo(-1);
  expect(cone.halfAngleRad).toBeCloseTo(Math.PI / 6);
});

test("a lamp dims and goes out as frames say", async () => {
  const scene = await lampScene({ lumens: 400 * Math.PI });
  const candelas = (frame) => scene.draw(frame) && scene.world.lamps.map((lamp) => lamp.candelas);
  expect(candelas(frameOf([["m:prop/lamp", [0, 0, -5]]]))).toEqual([100]);
  expect(candelas(frameWith({ lamps: [[1, 0.5]] }))).toEqual([50]);
  expect(candelas(frameWith({ lamps: [[1, 0]] }))).toEqual([]);
});

test("a place lists the lamps that reach it, and no others", () => {
  const lamps = [
    [[-100, 5, 60], 100, 18],
    [[-80, 5, 60], 100, 18],
    [[5000, 5, 0], 100, 18],
  ];
  expect(listedAt(lamps, -117, 60)).toEqual([0]);
  expect(listedAt(lamps, -90, 60).toSorted()).toEqual([0, 1]);
  expect(listedAt(lamps, -90, 100)).toEqual([]);
});

test("a crowd of faint lamps does not push out a bright one", () => {
  const listed = listedAt([...Array(40).fill([[2, 1, 2], 1, 10]), [[2, 5, 2], 1000, 10]], 2, 2);
  expect(listed).toHaveLength(LAMPS_IN_CELL);
  expect(listed[0]).toBe(40);
});
