import { Box3, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { searchClasses } from "../../../../host/client/forge/tools/catalogue.ts";
import { restingPose } from "../../../../host/client/forge/tools/placing.ts";
import { frameWith, poseRow } from "../../../fixtures/drawn-content.ts";
import { CUBE, editRig, RELAY, TRIGGER } from "./edit-rig.ts";

const near = (values) => values.map((value) => expect.closeTo(value, 3));
const WALL = { shape: "box", centre: [0, 2, -6], dims: [4, 4, 1] };

describe("picking", () => {
  test("the nearer of two things is picked, with the face that was met", async () => {
    const { pickAt } = await editRig([
      [CUBE, [0, 2, -9]],
      [CUBE, [0, 2, -5]],
    ]);
    const { thing, surface } = pickAt([0, 2, -9]);
    expect(thing.iid).toBe("1");
    expect(surface.point.toArray()).toEqual(near([0, 2, -4.5]));
    expect(surface.normal.toArray()).toEqual(near([0, 0, 1]));
  });

  test("a wall hides a thing but not a marker", async () => {
    const behind = [
      [CUBE, [0, 2, -9]],
      [RELAY, [2, 2, -9]],
    ];
    const { pickAt } = await editRig(behind, [WALL]);
    expect(pickAt([0, 2, -9]).thing).toBeUndefined();
    expect(pickAt([0, 2, -9]).surface.point.toArray()).toEqual(near([0, 2, -5.5]));
    expect(pickAt([2, 2, -9]).thing.iid).toBe("1");
  });

  test("a far marker is 44 px wide to a finger", async () => {
    const { pickAt } = await editRig([[RELAY, [0, 2, -100]]]);
    const pickedAt = (offPx) => pickAt([0, 2, -100], { offPx, isTouch: true }).thing?.iid;
    expect([-23, -21.9, 21.9, 23].map(pickedAt)).toEqual([undefined, "0", "0", undefined]);
  });

  test("a volume is picked by its side, but yields to what is in it and is no surface", async () => {
    const { pickAt } = await editRig([
      [TRIGGER, [0, 1, -5]],
      [CUBE, [-0.8, 0.5, -5]],
    ]);
    expect(pickAt([-0.8, 0.5, -5]).thing.iid).toBe("1");
    const { thing, surface } = pickAt([0.8, 0, -5]);
    expect(thing.iid).toBe("0");
    expect(surface.point.toArray()).toEqual(near([0.8, 0, -5]));
  });

  test("a thing is picked where it has got to, not where it was placed", async () => {
    const { pickAt, scene } = await editRig([[CUBE, [0, 2, -5]]]);
    scene.draw(frameWith({ tick: 1, poses: [poseRow(1, [2, 2, -5])] }));
    scene.draw();
    expect([pickAt([0, 2, -5]).thing?.iid, pickAt([2, 2, -5]).thing?.iid]).toEqual([
      undefined,
      "0",
    ]);
  });
});

describe("a ghost of 2 by 1 by 0.5 m", () => {
  const bounds = new Box3(new Vector3(-1, -0.5, -0.25), new Vector3(1, 0.5, 0.25));
  const restAt = (point, normal, yawRad = 0, isSnapping = true) => {
    const surface = { point: new Vector3(...point), normal: new Vector3(...normal).normalize() };
    return restingPose(bounds, yawRad, surface, isSnapping).position;
  };

  test("stands on a floor, on the grid unless snapping is off", () => {
    expect(restAt([1.1, 0.13, -2.4], [0, 1, 0])).toEqual([1, 0.63, -2.5]);
    expect(restAt([1.1, 0.13, -2.4], [0, 1, 0], 0, false)).toEqual([1.1, 0.63, -2.4]);
  });

  test("follows a slope of 1 in 2 as it snaps", () => {
    expect(restAt([1.1, 0, 0], [-1, 2, 0])).toEqual([1, 0.45, 0]);
  });

  test("stands off a wall by as much as it is turned towards it", () => {
    expect(restAt([0, 2, -5], [0, 0, 1])).toEqual([0, 2, -4.75]);
    expect(restAt([0, 2, -5], [0, 0, 1], Math.PI / 2)).toEqual([0, 2, -4]);
  });
});

test("an orbit keeps its pivot where it is in the picture, and stays above the ground", async () => {
  const { camera } = await editRig([]);
  const pivot = new Vector3(1, 0, -6);
  const before = camera.toScreen(pivot);
  camera.orbit(pivot, 1, -0.4);
  expect(Object.values(camera.toScreen(pivot))).toEqual(near(Object.values(before)));
  expect(camera.lens.position.x).toBeLessThan(-2);
  camera.orbit(pivot, 0, 1.5);
  expect(camera.lens.position.y).toBeGreaterThan(0);
});

test("a search takes words in any order and case, and puts titles before descriptions", () => {
  const classes = [
    { id: "a:class/awning", description: "Shades a park bench." },
    { id: "a:class/park_bench" },
    { id: "a:class/bin" },
  ].map((one) => ({ modTitle: "Street", sort: "object", ...one }));
  const found = (query) => searchClasses(classes, query).map(({ id }) => id.slice(8));
  expect(found("  BENCH  park ")).toEqual(["park_bench", "awning"]);
  expect(found("street")).toEqual(["awning", "bin", "park_bench"]);
  expect(found("(")).toEqual([]);
});
