import { afterEach, expect, test, vi } from "vitest";
import { MOD_FRAME } from "../../../../host/client/render/limits.ts";
import {
  boxPart,
  frameOf,
  frameWith,
  glb,
  gltfJson,
  png,
  poseRow,
  TRIANGLE,
} from "../../../fixtures/drawn-content.ts";
import { sceneOf } from "./scene-rig.ts";

const AHEAD = [0, 0, -10];
const lods = [{ mesh: "a.glb", maxDist: 100 }];
const scaled = (factor) =>
  glb(
    {},
    TRIANGLE.map((value) => value * factor),
  );
const widthOf = ({ boxes: [[min, max]] }) => max[0] - min[0];

const BIN = {
  classes: [
    {
      id: "m:prop/bin",
      lods,
      parts: [boxPart("Body", { collider: { shape: "hull", hulls: "Body_COL" } }), boxPart("Lid")],
    },
  ],
  assets: {
    "m:a.glb": glb({
      nodes: [
        { name: "Body", mesh: 0, children: [1, 2] },
        { name: "Lid", mesh: 0, translation: [0, 2, 0] },
        { name: "Body_COL", mesh: 0, scale: [9, 9, 9] },
      ],
    }),
  },
};

afterEach(() => vi.unstubAllGlobals());

test("a thousand things of one class take one call", async () => {
  const scene = await sceneOf({ classes: [{ id: "m:prop/box", parts: [boxPart()] }] });
  const things = Array.from({ length: 1000 }, (_, index) => ["m:prop/box", [0, 0, -9 - index / 9]]);
  expect(scene.draw(frameOf(things)).map(({ copies }) => copies)).toEqual([1000]);
  expect(scene.draw(frameWith({ tick: 1, removed: [1, 2] }))[0].copies).toBe(998);
});

test("colliders are drawn at their sizes, offsets and rotations", async () => {
  const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const colliders = [
    { shape: "box", dims: [1, 2, 3], offset: [5, 0, 0] },
    { shape: "sphere", dims: [0.5] },
    { shape: "capsule", dims: [0.25, 3], rot: quarterTurn },
  ];
  const parts = colliders.map((collider, index) => boxPart(`p${index}`, { collider }));
  const scene = await sceneOf({ classes: [{ id: "m:prop/a", parts }] });
  const [box, ball, capsule] = scene.draw(frameOf([["m:prop/a", AHEAD]]));
  expect(box.boxes[0].flat()).toEqual([4.5, -1, -11.5, 5.5, 1, -8.5]);
  expect(widthOf(ball)).toBeCloseTo(1);
  expect(widthOf(capsule)).toBeCloseTo(3);
});

test("a part's node follows its own row, and a hull's node is not drawn", async () => {
  const scene = await sceneOf(BIN);
  const atRest = scene.draw(frameOf([["m:prop/bin", AHEAD]]));
  expect(atRest.map(({ boxes }) => boxes.flat(2))).toEqual([
    [0, 0, -10, 1, 1, -10],
    [0, 2, -10, 1, 3, -10],
  ]);
  const lidOff = scene.draw(frameWith({ tick: 1, poses: [poseRow(1, [3, -2, -10], 1)] }));
  expect(lidOff.map(({ boxes }) => boxes[0][0])).toEqual([AHEAD, [3, 0, -10]]);
  expect(scene.problems).toEqual([]);
});

test("a lid in view is drawn when its bin is behind the camera", async () => {
  const scene = await sceneOf(BIN);
  const poses = [poseRow(1, [0, 0, 80], 0), poseRow(1, AHEAD, 1)];
  const calls = scene.draw(frameWith({ added: [{ id: 1, classId: "m:prop/bin" }], poses }));
  expect(calls.flatMap(({ origins }) => origins)).toContainEqual(AHEAD);
});

test("a part pose puts the part's own origin there, for as long as it is held", async () => {
  const scene = await sceneOf(BIN);
  const pose = { position: [1, 5, 0], rotation: [0, 0, 1, 0] };
  const held = [{ kind: "part-pose", entity: 1, part: "Lid", pose }];
  const posed = scene.draw(frameOf([["m:prop/bin", AHEAD]], { held }));
  expect(posed[1].boxes.flat(2)).toEqual([0, 4, -10, 1, 5, -10]);
  expect(scene.draw(frameWith({ tick: 1 }))[1].boxes[0][0]).toEqual([0, 2, -10]);
});

test("distance chooses the level, and what is past the last or behind is not drawn", async () => {
  const levels = [
    { mesh: "near.glb", maxDist: 20 },
    { mesh: "far.glb", maxDist: 60 },
  ];
  const scene = await sceneOf({
    classes: [{ id: "m:prop/a", lods: levels }],
    assets: { "m:near.glb": scaled(1), "m:far.glb": scaled(2) },
  });
  const calls = scene.draw(frameOf([-10, -40, -70, 30].map((z) => ["m:prop/a", [0, 0, z]])));
  expect(calls.map((call) => [widthOf(call), call.origins])).toEqual([
    [1, [AHEAD]],
    [2, [[0, 0, -40]]],
  ]);
});

test("a variant has its own mesh, and an unknown one has the class's", async () => {
  const scene = await sceneOf({
    classes: [{ id: "m:prop/a", lods, variants: { wide: { mesh: "wide.glb" } } }],
    assets: { "m:a.glb": scaled(1), "m:wide.glb": scaled(3) },
  });
  const things = ["wide", "constructor"].map((variant) => ["m:prop/a", AHEAD, variant]);
  expect(scene.draw(frameOf(things)).map(widthOf)).toEqual([3, 1]);
});

test("an inherited mesh comes from the mod that named it, even if the heir has that path", async () => {
  const scene = await sceneOf({
    classes: [
      { id: "old:prop/a", lods },
      { id: "new:prop/heir", extends: ["old:prop/a"], lods },
      { id: "new:prop/own", extends: ["old:prop/a"], lods: [...lods] },
    ],
    assets: { "old:a.glb": scaled(1), "new:a.glb": scaled(2) },
  });
  const things = ["new:prop/heir", "new:prop/own"].map((id) => [id, AHEAD]);
  expect(scene.draw(frameOf(things)).map(widthOf)).toEqual([1, 2]);
});

test("a .gltf draws the same with its data beside it or embedded", async () => {
  const data = new Uint8Array(Float32Array.from(TRIANGLE).buffer);
  const embedded = `data:application/octet-stream;base64,${Buffer.from(data).toString("base64")}`;
  for (const uri of ["../my%20data.bin", embedded]) {
    const text = `\ufeff${JSON.stringify(gltfJson({ buffers: [{ uri, byteLength: 36 }] }))}`;
    const scene = await sceneOf({
      classes: [{ id: "m:prop/a", lods: [{ mesh: "art/a.gltf", maxDist: 50 }] }],
      assets: { "m:art/a.gltf": Buffer.from(text), "m:my data.bin": data },
    });
    const [{ boxes }] = scene.draw(frameOf([["m:prop/a", AHEAD]]));
    expect([boxes.flat(2), scene.problems]).toEqual([[0, 0, -10, 1, 1, -10], []]);
  }
});

test("a surface repeats at its scale in metres, and a variant can change it", async () => {
  vi.stubGlobal("createImageBitmap", async () => ({ width: 4, height: 4 }));
  const surface = (id, tint) => ({ kind: "surfmat", id, albedo: "a.png", scaleM: 0.25, tint });
  const scene = await sceneOf({
    classes: [
      {
        id: "m:prop/a",
        parts: [boxPart("root", { surf: "m:surf/red" })],
        variants: { blue: { surf: { root: "m:surf/blue" } } },
      },
    ],
    documents: [surface("m:surf/red", [1, 0, 0]), surface("m:surf/blue", [0, 0, 1])],
    assets: { "m:a.png": png(4, 4) },
  });
  const calls = scene.draw(frameOf([undefined, "blue"].map((one) => ["m:prop/a", AHEAD, one])));
  expect(calls.map(({ mesh }) => mesh.material.color.getHex())).toEqual([0xff0000, 0x0000ff]);
  const { geometry, material } = calls[0].mesh;
  const uvs = geometry.attributes.uv.array;
  const repeats = (Math.max(...uvs) - Math.min(...uvs)) * material.map.repeat.x;
  // The bevel takes a little off the metre.
  expect(repeats).toBeCloseTo(4, 0);
});

test("a mod with too much in view loses its farthest things, and no other mod's", async () => {
  const scene = await sceneOf({
    classes: ["hog", "meek"].map((mod) => ({ id: `${mod}:prop/a`, lods })),
    assets: { "hog:a.glb": glb(), "meek:a.glb": glb() },
  });
  const hoard = Array.from({ length: MOD_FRAME.instances }, () => ["hog:prop/a", [0, 0, -20]]);
  const farOff = ["hog:prop/a", "meek:prop/a"].map((id) => [id, [0, 0, -90]]);
  const [hog, meek] = scene.draw(frameOf([...farOff, ...hoard]));
  expect(new Set(hog.origins.map(([, , z]) => z))).toEqual(new Set([-20]));
  expect(meek.origins).toEqual([[0, 0, -90]]);
  scene.draw();
  expect(scene.problems).toEqual([expect.stringMatching(/^hog: it has too much in view/)]);
});
