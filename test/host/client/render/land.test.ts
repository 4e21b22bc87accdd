import fc from "fast-check";
import { BufferAttribute, Vector3 } from "three";
import { expect, test } from "vitest";
import { cluster } from "../../../../host/client/render/land/clusters.ts";
import { frameWith, glb } from "../../../fixtures/drawn-content.ts";
import { sceneOf } from "./scene-rig.ts";

const WALL = { shape: "box", centre: [0, 2, -8], dims: [6, 4, 2] };

function sceneryOf(nodes) {
  return sceneOf({
    base: { scenery: ["town.glb"], colliders: [WALL] },
    assets: { "land:town.glb": glb({ nodes }) },
  });
}

test("scenery of one material takes one call, however many nodes it has", async () => {
  const scene = await sceneryOf(
    Array.from({ length: 500 }, (_, x) => ({ mesh: 0, translation: [x, 0, 0] })),
  );
  expect(scene.draw().map(({ boxes }) => boxes.flat(2))).toEqual([[0, 0, 0, 500, 1, 0]]);
});

test("a mirrored node still faces outwards", async () => {
  const scene = await sceneryOf([{ mesh: 0, scale: [-1, 1, 1] }]);
  const { index, attributes } = scene.draw()[0].mesh.geometry;
  const [a, b, c] = [...index.array].map((at) =>
    new Vector3().fromBufferAttribute(attributes.position, at),
  );
  expect(b.sub(a).cross(c.sub(a)).z).toBe(1);
});

test("a node's extras hide it from afar and turn off its shadow, for its children too", async () => {
  const scene = await sceneryOf([
    { extras: { maxDistM: 50, castsShadow: false }, translation: [0, 0, -40], children: [1] },
    { mesh: 0 },
    { mesh: 0, extras: { maxDistM: 50 }, translation: [0, 0, -60] },
    { mesh: 0, translation: [0, 0, -300] },
  ]);
  const calls = scene.draw().map(({ boxes, mesh }) => [boxes[0][0][2], mesh.castShadow]);
  expect(calls).toEqual([
    [-40, false],
    [-300, true],
  ]);
});

test("broken scenery shows the colliders, so that no wall is invisible", async () => {
  const scene = await sceneryOf([{ mesh: 3 }]);
  expect(scene.draw().map(({ boxes }) => boxes.flat(2))).toEqual([[-3, 0, -9, 3, 4, -7]]);
  expect(scene.problems).toEqual([expect.stringMatching(/^land:town.glb: /)]);
});

test("a hull with no volume leaves the rest of the base drawn", async () => {
  const flat = [0, 1, 2, 3].map(() => [1, 1, -8]);
  const scene = await sceneOf({ base: { colliders: [{ shape: "hull", points: flat }, WALL] } });
  expect(scene.draw().map(({ boxes }) => boxes.flat(2))).toEqual([[-3, 0, -9, 3, 4, -7]]);
});

test("the ground is under the camera, far from the origin too", async () => {
  const scene = await sceneOf({ base: { ground: {}, spawns: [{ position: [90_000, 0, -5000] }] } });
  const [{ mesh }] = scene.draw(frameWith());
  expect(mesh.position.distanceTo(new Vector3(90_000, 0, -5000))).toBeLessThan(64);
});

test("clusters keep every triangle whole, inside their bounds and under the size", () => {
  const triangle = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 9, maxLength: 9 });
  const holds = (triangles, limit) => {
    const positions = new BufferAttribute(Float32Array.from(triangles.flat()), 3);
    const clusters = cluster(Uint32Array.from(Array(positions.count).keys()), positions, limit);
    const firsts = clusters.flatMap(({ corners, bounds }) => {
      expect(corners.length).toBeLessThanOrEqual(3 * limit);
      for (const [at, vertex] of corners.entries()) {
        expect(vertex).toBe(corners[at - (at % 3)] + (at % 3));
        expect(bounds.containsPoint(new Vector3().fromBufferAttribute(positions, vertex))).toBe(
          true,
        );
      }
      return [...corners].filter((_, at) => at % 3 === 0);
    });
    expect(firsts.sort((a, b) => a - b)).toEqual(triangles.map((_, index) => 3 * index));
  };
  const sizes = fc.integer({ min: 1, max: 6 });
  fc.assert(fc.property(fc.array(triangle, { maxLength: 40, size: "max" }), sizes, holds), {
    seed: 1,
    numRuns: 40,
  });
});
