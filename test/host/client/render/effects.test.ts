import { beforeAll, expect, test, vi } from "vitest";
import { DECAL_LIMITS } from "../../../../host/client/render/effects/decals.ts";
import { PARTICLE_LIMITS } from "../../../../host/client/render/effects/particles.ts";
import { frameWith, png } from "../../../fixtures/drawn-content.ts";
import { sceneOf } from "./scene-rig.ts";

const UP = [0, 1, 0];
const assets = { "m:a.png": png(4, 4), "other:a.png": png(4, 4) };

function particle(id, more = {}) {
  const ranges = { count: [10, 10], lifeS: [2, 2], speedMs: [0, 0], sizeM: [0.1, 0.1] };
  return { kind: "particle", id, texture: "a.png", ...ranges, ...more };
}

const burst = (id, position = [0, 0, -30]) => ({ kind: "particles", id, position, direction: UP });
const stream = (id, position) => ({
  ...burst(id, position),
  kind: "stream",
  strength: 1,
  radiusM: 0,
});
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

test("a stream is in full flow at once, and ends with the last of its particles", async () => {
  const id = "m:particle/a";
  const scene = await sceneOf({ documents: [particle(id, { texture: undefined, gravityMul: 0 })] });
  // Ten a second, each for two seconds.
  expect(copiesIn(scene.draw(frameWith({ held: [stream(id)] })))).toEqual([20]);
  expect(copiesIn(scene.draw(frameWith({ tick: 1 }), {}, 1))).toEqual([10]);
  expect(scene.draw(undefined, {}, 1)).toEqual([]);
});

test("a mod's many streams share its particles, and leave room for its bursts", async () => {
  const documents = [
    particle("m:particle/a", { count: [1e4, 1e4], gravityMul: 0 }),
    particle("m:particle/b"),
  ];
  const scene = await sceneOf({ documents, assets });
  const held = [-3, 0, 3].map((x) => stream("m:particle/a", [x, 0, -30]));
  const [{ origins }] = scene.draw(frameWith({ held }));
  for (const x of [-3, 0, 3])
    expect(origins.filter(([at]) => at === x).length).toBeGreaterThan(500);
  const calls = scene.draw(frameWith({ held, oneShots: [burst("m:particle/b")] }));
  expect(copiesIn(calls)[1]).toBe(10);
});

test("drag carries a particle off on the wind, whatever the frame rate", async () => {
  const documents = [particle("m:particle/a", { count: [1, 1], gravityMul: 0, dragPerS: 2 })];
  const fields = { isFresh: true, backgrounds: { wind_east: 8 }, tiles: [] };
  for (const steps of [1, 10]) {
    const scene = await sceneOf({ documents, assets });
    scene.draw(frameWith({ fields, oneShots: [burst("m:particle/a")] }));
    const calls = Array.from({ length: steps }, () => scene.draw(undefined, {}, 1 / steps));
    // Half of the wind reaches the street: x = 4 (t - (1 - e^-2t) / 2).
    expect(calls.at(-1)[0].origins[0][0]).toBeCloseTo(4 * (1 - (1 - Math.exp(-2)) / 2), 2);
  }
});
