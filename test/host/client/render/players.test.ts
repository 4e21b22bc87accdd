import { Vector3 } from "three";
import { expect, test } from "vitest";
import { onFoot, strideM } from "../../../../host/client/render/people/stance.ts";
import { boxPart, frameOf, frameWith, glb, playerAt } from "../../../fixtures/drawn-content.ts";
import { lookOf } from "../../../fixtures/milliner.ts";
import { sceneOf } from "./scene-rig.ts";

const FIRST = { player: 50 };
const THIRD = { player: 50, thirdPerson: true };

async function cameraIn(base, view = THIRD, assets = {}) {
  const scene = await sceneOf({ base, assets });
  scene.draw(frameWith({ players: [playerAt()] }), view, 10);
  return scene.world.rig.camera.position;
}

test("a first-person camera is at the eye, and a third-person one is behind it", async () => {
  expect((await cameraIn({}, FIRST)).toArray()).toEqual(
    [0, 1.65, 0].map((metres) => expect.closeTo(metres, 2)),
  );
  expect((await cameraIn({})).z).toBeGreaterThan(3);
  expect((await cameraIn({}, { ...THIRD, yawRad: Math.PI / 2 })).x).toBeGreaterThan(3);
});

const corners = [-5, 5].flatMap((x) => [0, 5].flatMap((y) => [2, 2.1].map((z) => [x, y, z])));
const sheet = glb({
  nodes: [{ name: "Wall", mesh: 0, translation: [-9, -9, 2], scale: [50, 50, 1] }],
});

test.each([
  { shape: "box", centre: [0, 0, 2.5], dims: [1, 10, 10], rot: [0, Math.SQRT1_2, 0, Math.SQRT1_2] },
  { shape: "hull", points: corners },
  { shape: "trimesh", mesh: "a.glb", node: "Wall" },
])("a $shape wall 2 m behind keeps the camera's near plane out of it", async (wall) => {
  const { z } = await cameraIn({ colliders: [wall] }, THIRD, { "land:a.glb": sheet });
  expect(z).toBeGreaterThan(1.5);
  expect(z).toBeLessThan(1.8);
});

test("looking up does not put the camera under the ground", async () => {
  const { y } = await cameraIn({ ground: {} }, { ...THIRD, pitchRad: 1.4 });
  expect(y).toBeGreaterThan(0.15);
});

test("one's own body is only a shadow in first person, and a crowd takes one call", async () => {
  const scene = await sceneOf({});
  const seenCorners = (calls) => calls.map(({ mesh }) => mesh.geometry.drawRange.count);
  const own = scene.draw(frameWith({ players: [playerAt()] }), FIRST);
  expect(seenCorners(own)).toEqual([0]);
  own[0].mesh.onBeforeShadow();
  expect([seenCorners(own), own[0].mesh.castShadow]).toEqual([[Infinity], true]);
  const [seen] = seenCorners(scene.draw(undefined, THIRD, 10));
  const players = Array.from({ length: 32 }, (_, index) => playerAt({ entity: 50 + index }));
  expect(seenCorners(scene.draw(frameWith({ tick: 1, players }), FIRST))).toEqual([seen * 31]);
  expect(seen).toBeGreaterThan(0);
});

test.each([
  [undefined, 0, 1.8],
  ["sit", -0.45, 0.95],
  ["lie", 0, 0.25],
])("a body posed %s reaches from %f to %f m", async (pose, lowM, highM) => {
  const scene = await sceneOf({});
  scene.world.people.looks.set(0, lookOf());
  const seat = pose && { entity: 1, pose, yawRad: 0 };
  const calls = scene.draw(frameWith({ players: [playerAt({ slot: 0, seat })] }), THIRD, 10);
  const heights = calls.flatMap(({ corners }) => corners).map(({ at }) => at.y);
  expect(Math.min(...heights)).toBeCloseTo(lowM, 1);
  expect(Math.max(...heights)).toBeCloseTo(highM, 1);
});

test("a walker's legs alternate, each against its arm, at a human pace", () => {
  const { legs, arms } = onFoot({ phaseRad: Math.PI / 2, speedMs: 1.5, crouch: 0, airborne: 0 });
  expect([...legs, ...arms].map(({ swingRad }) => Math.sign(swingRad))).toEqual([1, -1, -1, 1]);
  expect((2 * 1.5) / strideM(1.5)).toBeCloseTo(2, 0);
});

test("a held tool is drawn once, in view and to the right, wherever its entity is", async () => {
  const gun = { id: "m:tool/gun", parts: [boxPart()] };
  const scene = await sceneOf({ classes: [gun] });
  const frame = frameOf([[gun.id, [0, 0, -30]]], { players: [playerAt({ holding: 1 })] });
  const thingsIn = (calls) =>
    calls.flatMap(({ mesh, origins }) => (mesh.isSkinnedMesh ? [] : origins));
  const origins = thingsIn(scene.draw(frame, { ...FIRST, yawRad: 0.3 }));
  expect(origins).toHaveLength(1);
  const onScreen = new Vector3(...origins[0]).project(scene.world.rig.camera);
  expect([Math.ceil(onScreen.x), Math.floor(onScreen.y)]).toEqual([1, -1]);
  const dropped = scene.draw(frameWith({ tick: 1, players: [playerAt()] }), FIRST);
  expect(thingsIn(dropped)).toEqual([[0, 0, -30]]);
});

/** The camera of someone who sits on the right of a box of that size. */
async function chasing(dims, colliders = [], more = {}) {
  const collider = { shape: "box", dims, offset: [0, dims[1] / 2, 0] };
  const mount = { id: "m:prop/mount", parts: [boxPart("root", { collider })] };
  const scene = await sceneOf({ classes: [mount], base: { colliders } });
  const seat = { entity: 1, pose: "drive", yawRad: 0 };
  const rider = playerAt({ seat, position: [0.4, 0.4, 0], eye: [0.4, 1.15, 0], ...more });
  scene.draw(frameOf([[mount.id, [0, 0, 0]]], { players: [rider] }), THIRD, 10);
  return scene.world.rig.camera;
}

test.each([[[1.7, 1.4, 4]], [[2.5, 4.4, 10.4]]])(
  "a chase is from behind and above the middle of a %j mount, and has all of it in view",
  async ([width, height, length]) => {
    const camera = await chasing([width, height, length]);
    expect(camera.position.x).toBeCloseTo(0);
    expect(camera.position.y).toBeGreaterThan(height + 0.5);
    const heel = new Vector3(0, 0.3, length / 2).project(camera);
    expect(heel.y).toBeGreaterThan(-1);
    expect(heel.y).toBeLessThan(-0.4);
  },
);

test("a chase stays under a low roof and short of a wall", async () => {
  const roof = { shape: "box", centre: [0, 2.1, 0], dims: [30, 1, 30] };
  expect((await chasing([1.7, 1.4, 4], [roof])).position.y).toBeLessThan(1.6);
  const wall = { shape: "box", centre: [0, 0, 3.5], dims: [30, 30, 1] };
  expect((await chasing([1.7, 1.4, 4], [wall])).position.z).toBeLessThan(2.85);
});
