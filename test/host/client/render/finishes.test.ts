// Paint, liveries, dents, lamps and welding, on classes that are not vehicles.
import { Raycaster, Vector3 } from "three";
import { expect, test } from "vitest";
import { REWORK } from "../../../../host/client/render/limits.ts";
import { boxPart, frameOf, frameWith, glb, png, poseRow } from "../../../fixtures/drawn-content.ts";
import { sceneOf } from "./scene-rig.ts";

const NAMES = ["Paint.001", "trim", "glow-bulb"];
const KIOSK = {
  classes: [{ id: "m:prop/kiosk", lods: [{ mesh: "a.glb", maxDist: 100 }] }],
  assets: {
    "m:a.glb": glb({
      materials: NAMES.map((name) => ({
        name,
        pbrMetallicRoughness: { baseColorFactor: [0.5, 0.5, 0, 1] },
      })),
      meshes: [
        { primitives: NAMES.map((_, material) => ({ attributes: { POSITION: 0 }, material })) },
      ],
    }),
  },
};
const BOX = { id: "m:prop/box", parts: [boxPart()] };
const row = (id, count) => Array.from({ length: count }, (_, n) => [id, [2 * n, 0, -40]]);

/** Of each copy: its material's colour times its own tint. */
function coloursOf({ mesh, copies }) {
  return Array.from({ length: copies }, (_, copy) =>
    mesh.material.color
      .toArray()
      .map((value, lane) => value * (mesh.instanceColor?.array[3 * copy + lane] ?? 1)),
  );
}

/** How far south the surface is at a place on the front of the first box. */
function faceAt(calls, x, y) {
  for (const { mesh } of calls) mesh.computeBoundingSphere();
  const ray = new Raycaster(new Vector3(x, y, 0), new Vector3(0, 0, -1));
  return ray.intersectObjects(calls.map(({ mesh }) => mesh))[0].point.z + 40;
}

const dent = (entity, depthM) => ({
  kind: "dent",
  entity,
  point: [0, 0, 0.5],
  push: [0, 0, -depthM],
  radiusM: 0.4,
});

test("paint replaces the colour of the material named for it, in one call for all colours", async () => {
  const scene = await sceneOf(KIOSK);
  const held = [
    { kind: "paint", entity: 1, colour: [0, 0, 1] },
    { kind: "paint", entity: 2, colour: [1, 0, 0] },
  ];
  const olive = [0.5, 0.5, 0];
  const painted = scene.draw(frameOf(row("m:prop/kiosk", 2), { held }));
  expect(painted.map(coloursOf)).toEqual([
    [
      [0, 0, 1],
      [1, 0, 0],
    ],
    [olive, olive],
  ]);
  expect(scene.draw(frameWith({ tick: 1 })).flatMap(coloursOf)).toEqual(Array(4).fill(olive));
});

test("a glow is drawn only on the thing that holds it, unlit", async () => {
  const scene = await sceneOf(KIOSK);
  const held = [{ kind: "glow", entity: 2, name: "bulb", strength: 1 }];
  const calls = scene.draw(frameOf(row("m:prop/kiosk", 2), { held }));
  const lit = calls.filter(({ mesh }) => mesh.material.isMeshBasicMaterial);
  expect(lit.map(({ origins }) => origins)).toEqual([[[2, 0, -40]]]);
  expect(scene.draw(frameWith({ tick: 1 }))).toHaveLength(2);
});

test("a dent hollows the middle of a plain box, but not its rim or another box", async () => {
  const scene = await sceneOf({ classes: [BOX] });
  const calls = scene.draw(frameOf(row(BOX.id, 2), { held: [dent(1, 0.2)] }));
  expect(faceAt(calls, 0.01, 0.005)).toBeCloseTo(0.3, 1);
  expect(faceAt(calls, 0.42, 0.4)).toBeCloseTo(0.5, 2);
  expect(faceAt(calls, 2.01, 0)).toBeCloseTo(0.5, 3);
  expect(faceAt(scene.draw(frameWith({ tick: 1 })), 0.01, 0)).toBeCloseTo(0.5, 3);
});

test("a mod that changes hundreds of dents at once has only so many remade, and no other mod waits", async () => {
  const other = { ...BOX, id: "other:prop/box" };
  const scene = await sceneOf({ classes: [BOX, other] });
  const things = [...Array(400).fill([BOX.id, [0, 0, -30]]), [other.id, [9, 0, -40]]];
  const held = things.map((_, n) => dent(n + 1, 0.2 + n / 1e5));
  const calls = scene.draw(frameOf(things, { held }));
  const triangles = calls.reduce(
    (sum, { mesh }) => sum + mesh.geometry.attributes.position.count / 3,
    0,
  );
  expect(triangles).toBeLessThan(REWORK.trianglesAtOnce + 2 * REWORK.splits);
  expect(faceAt(calls, 9.01, 0.005)).toBeCloseTo(0.3, 1);
});

test("a livery covers both sides, and runs from left to right on each", async () => {
  const documents = [{ kind: "decal", id: "m:decal/stripe", albedo: "a.png", sizeM: [1, 1] }];
  const assets = { "m:a.png": png(4, 4, () => [255, 0, 0, 255]) };
  const scene = await sceneOf({ classes: [BOX], documents, assets });
  const held = [{ kind: "paint", entity: 1, livery: documents[0].id }];
  const { mesh } = scene
    .draw(frameOf(row(BOX.id, 1), { held }))
    .find((call) => call.mesh.material.map);
  const uvFrom = (side) =>
    new Raycaster(new Vector3(5 * side, 0.25, -40.3), new Vector3(-side, 0, 0))
      .intersectObject(mesh)[0]
      .uv.toArray();
  expect(uvFrom(1)).toEqual([expect.closeTo(0.8), expect.closeTo(0.25)]);
  expect(uvFrom(-1)).toEqual([expect.closeTo(0.2), expect.closeTo(0.25)]);
});

test("parts that are together take one call, and one that is posed or has come off takes its own", async () => {
  const stack = { id: "m:prop/stack", parts: [..."abcdef"].map((name) => boxPart(name)) };
  const scene = await sceneOf({ classes: [stack] });
  const poses = stack.parts.map((_, part) => poseRow(1, [0, 0, -40], part));
  expect(scene.draw(frameOf([[stack.id, [0, 0, -40]]], { poses }))).toHaveLength(1);

  const pose = { position: [0, 3, 0], rotation: [0, 0, 0, 1] };
  const held = [{ kind: "part-pose", entity: 1, part: "b", pose }];
  const calls = scene.draw(frameWith({ tick: 1, poses: [poseRow(1, [2, 0, -40], 4)], held }));
  expect(calls.flatMap(({ origins }) => origins)).toEqual([
    [0, 0, -40],
    [0, 3, -40],
    [2, 0, -40],
  ]);
  const [welded, one] = calls.map(({ mesh }) => mesh.geometry.index.count);
  expect(welded).toBe(4 * one);
});
