import { WebIO } from "@gltf-transform/core";
import { EXTMeshGPUInstancing, KHRMeshQuantization } from "@gltf-transform/extensions";
import { expect, test } from "vitest";
import { ribbon } from "../../../host/maps/features/ribbon.ts";
import { FACING } from "../../../host/maps/mesh/frame.ts";
import { paint } from "../../../host/maps/mesh/materials.ts";
import { Mesh } from "../../../host/maps/mesh/mesh.ts";
import { Pen } from "../../../host/maps/mesh/pen.ts";
import { box, rectangle, rod } from "../../../host/maps/mesh/shapes.ts";
import { writeGlb } from "../../../host/maps/mesh/write-glb.ts";
import { cross, subtract } from "../../../kernel/space/pose.ts";

const PLAIN = paint("plain");

/** By the divergence theorem: negative if the triangles face inwards. Level faces give area × height / 3. */
function volumeOf(draw) {
  const pen = new Pen(new Mesh());
  draw(pen);
  const { positions, indices } = pen.mesh.surfaces.get("plain");
  let volume = 0;
  for (let n = 0; n < indices.length; n += 3) {
    const [a, b, c] = indices
      .slice(n, n + 3)
      .map((index) => positions.slice(3 * index, 3 * index + 3));
    const normal = cross(subtract(b, a), subtract(c, a));
    volume += (a[0] * normal[0] + a[1] * normal[1] + a[2] * normal[2]) / 6;
  }
  return volume;
}

test("a box faces outwards, however its pen is turned", () => {
  const draw = (pen) => box(pen.at([5, 1, -2], 0.7), PLAIN, [0, 2], [0, 3], [0, 4], "frbltu");
  expect(volumeOf(draw)).toBeCloseTo(24, 1);
});

test("a rod faces outwards, whichever way it runs", () => {
  for (const end of [
    [0, 3, 0],
    [0, -3, 0],
    [3, 0, 0],
    [1, 2, -2],
  ]) {
    const point = (pen) => rod(pen, PLAIN, [0, 0, 0], end, [1, 0]);
    expect(volumeOf(point)).toBeCloseTo(2, 1);
  }
});

test("an area faces up and leaves out its holes, whichever way its rings wind", () => {
  const rings = [rectangle([0, 10], [0, 10]), rectangle([2, 4], [2, 5])];
  for (const wound of [rings, rings.map((ring) => ring.toReversed())])
    expect(volumeOf((pen) => pen.area(PLAIN, wound, 3))).toBeCloseTo(94);
});

test("a ribbon keeps its width round a bend", () => {
  const bend = [
    [0, 0],
    [10, 0],
    [10, 10],
  ];
  expect(volumeOf((pen) => ribbon(pen, PLAIN, bend, 2, 3))).toBeCloseTo(40);
});

test("copies are stored once, with where each stands", async () => {
  const mesh = new Mesh();
  box(new Pen(mesh), PLAIN, [0, 1], [0, 1], [0, 1]);
  const copies = [{ origin: [1, 2, 3], yawRad: FACING.north }];
  const bytes = await writeGlb(["a", "b"].map((name) => ({ name, mesh, copies })));
  const io = new WebIO().registerExtensions([EXTMeshGPUInstancing, KHRMeshQuantization]);
  const root = (await io.readBinary(bytes)).getRoot();
  const batch = root.listNodes()[1].getExtension("EXT_mesh_gpu_instancing");
  expect(root.listMeshes()).toHaveLength(1);
  expect([...batch.getAttribute("TRANSLATION").getArray()]).toEqual([1, 2, 3]);
  expect([...batch.getAttribute("ROTATION").getArray()]).toEqual([0, 1, 0, 0]);
});
