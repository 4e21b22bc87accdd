import { afterEach, expect, test, vi } from "vitest";
import { paint } from "../../../../host/maps/mesh/materials.ts";
import { Mesh } from "../../../../host/maps/mesh/mesh.ts";
import { Pen } from "../../../../host/maps/mesh/pen.ts";
import { box } from "../../../../host/maps/mesh/shapes.ts";
import { writeGlb, writeScenery } from "../../../../host/maps/mesh/write-glb.ts";
import { boxPart, frameOf, glb, gltfJson, png } from "../../../fixtures/drawn-content.ts";
import { sceneOf } from "./scene-rig.ts";

const [positions] = gltfJson().accessors;
const withoutBytes = (count) => ({ componentType: 5126, type: "VEC3", count });
const instanced = {
  mesh: 0,
  extensions: { EXT_mesh_gpu_instancing: { attributes: { SCALE: 1 } } },
};
const painted = (material) => ({
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [material],
  textures: [{ source: 0 }],
  images: [{ uri: "a.png" }],
});
const TEXTURED = painted({ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } });

const packed = (view) => {
  const whole = { buffer: 0, byteLength: 36 };
  const EXT_meshopt_compression = {
    ...whole,
    count: 3,
    byteStride: 12,
    mode: "ATTRIBUTES",
    ...view,
  };
  return glb({ bufferViews: [{ ...whole, extensions: { EXT_meshopt_compression } }] });
};

async function drawModel(model, { lod = {}, parts = [boxPart("Body")], assets = {} } = {}) {
  const scene = await sceneOf({
    classes: [{ id: "m:prop/a", lods: [{ mesh: "a.glb", maxDist: 50, ...lod }], parts }],
    assets: { ...(model && { "m:a.glb": model }), ...assets },
  });
  return { calls: scene.draw(frameOf([["m:prop/a", [0, 0, -10]]])), problems: scene.problems };
}

afterEach(() => vi.unstubAllGlobals());

test("a model compressed with meshopt is drawn as the plain one is", async () => {
  const mesh = new Mesh();
  box(new Pen(mesh), paint("plain"), [0, 1], [0, 2], [0, 3]);
  const nodes = [{ name: "Body", mesh }];
  const plain = await drawModel(await writeGlb(nodes), { parts: [] });
  const compressed = await drawModel(await writeScenery(nodes, {}), { parts: [] });
  expect(compressed.problems).toEqual([]);
  expect(compressed.calls.map(({ boxes }) => boxes)).toEqual([
    [
      [
        [0, 0, -10],
        [1, 2, -7],
      ],
    ],
  ]);
  const corners = ({ calls }) => [...calls[0].mesh.geometry.attributes.position.array];
  expect(corners(compressed)).toEqual(corners(plain));
});

test.each([
  ["missing", undefined, /has no file m:a.glb/],
  ["empty", new Uint8Array(), /is damaged/],
  ["not glTF", Buffer.from("null"), /is damaged/],
  ["truncated", glb().subarray(0, -8), /cut short/],
  ["short of data", glb({ bufferViews: [{ buffer: 0, byteLength: 3600 }] }), /cut short/],
  ["NaN in a vertex", glb({}, [0, 0, 0, 1, Number.NaN, 0, 0, 1, 0]), /position that is not a/],
  ["text in a transform", glb({ nodes: [{ mesh: 0, scale: ["x", 1, 1] }] }), /transform that is/],
  ["a missing mesh", glb({ nodes: [{ mesh: 7 }] }), /refers to mesh 7/],
  ["a missing child", glb({ nodes: [{ children: [9] }] }), /refers to node 9/],
  ["nothing to draw", glb({ nodes: [{}] }), /no mesh in its scene/],
  ["a loop", glb({ nodes: [{ children: [0] }], scenes: [{ nodes: [0] }] }), /in a loop/],
  ["in millimetres", glb({ nodes: [{ mesh: 0, scale: [900, 900, 900] }] }), /units metres/],
  ["compressed", glb({ extensionsRequired: ["KHR_draco_mesh_compression"] }), /uncompressed/],
  ["not really meshopt", packed({}), /is damaged/],
  ["meshopt of no known mode", packed({ mode: "toString" }), /meshopt compression is damaged/],
  ["meshopt that unpacks to gigabytes", packed({ count: 1e9 }), /numbers/],
  ["millions of triangles", glb({ accessors: [withoutBytes(9e6)] }), /3,000,000 or more tri/],
  [
    "millions of instances",
    glb({ nodes: [instanced], accessors: [positions, withoutBytes(5e6)] }),
    /5,000,000 or more triangles; the limit is 250,000/,
  ],
  ["a vast empty accessor", glb({ accessors: [positions, withoutBytes(1e9)] }), /numbers/],
  ["a negative count", glb({ accessors: [withoutBytes(-3)] }), /not a whole number/],
  [
    "a corner past the last vertex",
    glb({
      accessors: [positions, { bufferView: 0, componentType: 5125, type: "SCALAR", count: 6 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    }),
    /vertex that its mesh does not have/,
  ],
])(
  "a bad model (%s) gives a placeholder of its collider and a message",
  async (_, model, cause) => {
    const { calls, problems } = await drawModel(model);
    expect(problems).toEqual([expect.stringMatching(cause)]);
    expect(problems[0]).toContain("a.glb");
    expect(calls.map((call) => [call.isPlaceholder, call.boxes.flat(2)])).toEqual([
      [true, [-0.5, -0.5, -10.5, 0.5, 0.5, -9.5]],
    ]);
  },
);

test("a level's missing node is named", async () => {
  const { calls, problems } = await drawModel(glb(), { lod: { node: "LOD0" }, parts: [] });
  expect(problems).toEqual(['m:prop/a: a.glb has no mesh in a node called "LOD0".']);
  expect(calls.map((call) => call.isPlaceholder)).toEqual([true]);
});

test("only the part whose node is missing becomes a placeholder", async () => {
  const { calls, problems } = await drawModel(glb(), { parts: [boxPart("Body"), boxPart("Lid")] });
  expect(problems).toEqual(['m:prop/a: a.glb has no node "Lid" for the part "Lid".']);
  expect(calls.map((call) => call.isPlaceholder)).toEqual([false, true]);
});

test.each([
  ["huge", png(30_000, 30_000), /30000 by 30000 pixels; the limit is 4096/],
  ["not an image", Buffer.from("hello"), /is damaged/],
  ["an SVG", Buffer.from('<svg width="4" height="4"></svg>'), /PNG, JPEG or WebP/],
])(
  "a bad image (%s) is never decoded, and leaves the mesh in a chequer",
  async (_, image, cause) => {
    const decode = vi.fn();
    vi.stubGlobal("createImageBitmap", decode);
    const { calls, problems } = await drawModel(glb(TEXTURED), { assets: { "m:a.png": image } });
    expect(problems).toEqual([expect.stringMatching(cause)]);
    expect([calls[0].isPlaceholder, calls[0].boxes.flat(2)]).toEqual([
      true,
      [0, 0, -10, 1, 1, -10],
    ]);
    expect(decode).not.toHaveBeenCalled();
  },
);

test("a mod's images stop at its share of memory", async () => {
  const decode = vi.fn(async () => ({}));
  vi.stubGlobal("createImageBitmap", decode);
  const names = ["a", "b", "c", "d", "e"];
  const { problems } = await sceneOf({
    documents: names.map((name) => ({ kind: "decal", id: `m:decal/${name}`, albedo: name })),
    assets: Object.fromEntries(names.map((name) => [`m:${name}`, png(4096, 4096)])),
  });
  expect(decode).toHaveBeenCalledTimes(4);
  expect(problems).toEqual([expect.stringMatching(/^m:e: the mod's images pass/)]);
});

test("a model cannot fetch, put text in a shader, add a render pass or blind the player", async () => {
  const fetch = vi.fn();
  vi.stubGlobal("fetch", fetch);
  const transform = { KHR_texture_transform: { texCoord: "1;for(;;){}" } };
  const model = glb(
    painted({
      name: "\nvoid hang(){for(;;){}}",
      emissiveFactor: [1, 1, 1],
      pbrMetallicRoughness: { baseColorTexture: { index: 0, extensions: transform } },
      extensions: {
        KHR_materials_transmission: { transmissionFactor: 1 },
        KHR_materials_emissive_strength: { emissiveStrength: 1e9 },
      },
    }),
  );
  const { material } = (await drawModel(model)).calls[0].mesh;
  expect([material.name, material.map.channel, material.transmission]).toEqual(["", 0, undefined]);
  expect(material.emissiveIntensity).toBe(8);
  expect(fetch).not.toHaveBeenCalled();
});

test("one mod's problems cannot bury another's", async () => {
  const broken = (id) => ({ id, lods: [{ mesh: `${id.slice(-3)}.glb`, maxDist: 9 }] });
  const many = Array.from({ length: 100 }, (_, index) => broken(`noisy:prop/${100 + index}`));
  const { problems } = await sceneOf({ classes: [...many, broken("quiet:prop/one")] });
  expect(problems.slice(20)).toEqual([
    "noisy: further problems with it are not listed.",
    expect.stringMatching(/^quiet:one.glb/),
  ]);
});
