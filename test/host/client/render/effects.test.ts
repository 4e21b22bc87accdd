import { beforeAll, expect, test, vi } from "vitest";
import { DECAL_LIMITS } from "../../../../host/client/render/effects/decals.ts";
import { PARTICLE_LIMITS } from "../../../../host/client/render/effects/particles.ts";
import { frameOf, frameWith, png } from "../../../fixtures/drawn-content.ts";
import { sceneOf } from "./scene-rig.ts";

const UP = [0, 1, 0];
const assets = { "m:a.png": png(4, 4), "other:a.png": png(4, 4) };

function particle(id, more = {}) {
  const ranges = { count: [10, 10], lifeS: [2, 2], speedMs: [0, 0], sizeM: [0.1, 0.1] };
  return { kind: "particle", id, texture: "a.png", ...ranges, ...more };
}

const burst = (id, position = [0, 0, -30]) => ({ kind: "particles", id, position, direction: UP });
const copiesIn = (calls) => calls.map(({ copies }) => copies);

beforeAll(() => {
  vi.stubGlobal("createImageBitmap", async () => ({}));
  return () => vi.unstubAllGlobals();
});

test("particles fall under their share of gravity, and go when their life ends", async () => {
  const scene = await sceneOf({ documents: [particle("m:particle/a", { gravityMul: 2 })], assets });
  scene.draw(frameWith({ oneShots: [burst("m:particle/a")] }), {}, 0.5);
  expect(scene.draw(undefined, {}, 0.5)[0].origins).toEqual(Array(10).fill([0, -9.81, -30]));
  expect(scene.draw(undefined, {}, 1)).toEqual([]);
});

test("a flood of particles stops at the mod's limit, and leaves room for another mod's", async () => {
  const documents = [particle("m:particle/a", { count: [1e4, 1e4] }), particle("other:particle/a")];
  const scene = await sceneOf({ documents, assets });
  const oneShots = [...Array(50).fill(burst("m:particle/a")), burst("other:particle/a")];
  const full = [PARTICLE_LIMITS.perMod, 10];
  expect(copiesIn(scene.draw(frameWith({ oneShots })))).toEqual(full);
  scene.draw(undefined, {}, 5);
  expect(copiesIn(scene.draw(frameWith({ oneShots })))).toEqual(full);
});

test("huge particles cannot be put in a player's face", async () => {
  const documents = [particle("m:particle/a", { sizeM: [1e9, 1e9] })];
  const scene = await sceneOf({ documents, assets });
  expect(scene.draw(frameWith({ oneShots: [burst("m:particle/a", [0, 1.65, -3])] }))).toEqual([]);
});

test("a decal lies on its surface for its life, and the oldest make way", async () => {
  const id = "m:decal/a";
  const documents = [{ kind: "decal", id, albedo: "a.png", sizeM: [1, 0.5], lifeS: 4 }];
  const scene = await sceneOf({ documents, assets });
  const shot = (z) => ({ kind: "decal", id, position: [3, 1, z], normal: [-1, 0, 0] });
  const [first] = scene.draw(frameWith({ oneShots: [shot(0)] }));
  expect(first.boxes.flat(2)).toEqual([2.988, 0.75, -0.5, 2.988, 1.25, 0.5]);
  const [many] = scene.draw(frameWith({ oneShots: Array(DECAL_LIMITS.perMod).fill(shot(-5)) }));
  expect(many.origins).toEqual(Array(DECAL_LIMITS.perMod).fill([2.988, 1, -5]));
  expect(scene.draw(undefined, {}, 4)).toEqual([]);
});

test("lines and markers are drawn where they are held, and only while they are", async () => {
  const scene = await sceneOf({});
  const held = [
    { kind: "line", from: [0, 0, -20], to: [0, 4, -20], colour: UP, widthM: 0.2 },
    { kind: "marker", position: [5, 0, -20], colour: UP, radiusM: 2 },
  ];
  const [line, marker] = scene.draw(frameWith({ held }));
  expect(line.boxes[0].flatMap(([, y, z]) => [y, z])).toEqual([0, -20.1, 4, -19.9]);
  expect(marker.boxes.flat(2)).toEqual([3, -2, -22, 7, 2, -18]);
  expect(scene.draw(frameWith({ tick: 1 }))).toEqual([]);
});

test("the nearest lamps get the lights, at their offsets, and none is blinding", async () => {
  const light = { lumens: 1e15, offset: [0, 5, 0] };
  const scene = await sceneOf({ classes: [{ id: "m:prop/lamp", components: { light } }] });
  const lamps = [70, 10, 60, 30, 20, 5, 50].map((z) => ["m:prop/lamp", [0, 0, z]]);
  scene.draw(frameOf(lamps));
  const lit = scene.lights();
  expect(lit.map(({ position }) => position.toArray())).toEqual(
    [5, 10, 20, 30].map((z) => [0, 5, z]),
  );
  expect(lit[0].intensity).toBe(75);
});

test("a spot turns with its thing", async () => {
  const light = { type: "spot", direction: [0, 0, -1], coneDeg: 60 };
  const scene = await sceneOf({ classes: [{ id: "m:prop/torch", components: { light } }] });
  const facingWest = [1, -1, 0, 0, 0, 0, Math.SQRT1_2, 0, Math.SQRT1_2];
  scene.draw(frameWith({ added: [{ id: 1, classId: "m:prop/torch" }], poses: [facingWest] }));
  const [spot] = scene.lights();
  expect(spot.target.position.x).toBeCloseTo(-1);
  expect(spot.angle).toBeCloseTo(Math.PI / 6);
});
