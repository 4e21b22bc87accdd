// Runs the renderer as far as its three.js scene, and reads back what would be drawn.
import { Box3, Color, Matrix4, Mesh, Vector3 } from "three";
import { Library } from "../../../../host/client/render/assets/library.ts";
import { reportOnce } from "../../../../host/client/render/problems.ts";
import { QUALITIES } from "../../../../host/client/render/quality.ts";
import { WorldScene } from "../../../../host/client/render/world-scene.ts";
import { contentWith } from "../../../fixtures/drawn-content.ts";

export const LOOKING_NORTH = { player: undefined, yawRad: 0, pitchRad: 0, thirdPerson: false };

function rounded(vector) {
  return vector.toArray().map((value) => Math.round(value * 1000) / 1000 + 0);
}

function callOf(mesh) {
  const { position } = mesh.geometry.attributes;
  const copies = Array.from({ length: mesh.isInstancedMesh ? mesh.count : 1 }, (_, index) => {
    const matrix = new Matrix4();
    if (mesh.isInstancedMesh) mesh.getMatrixAt(index, matrix);
    return matrix;
  });
  return {
    mesh,
    copies: copies.length,
    isPlaceholder: mesh.material.map?.image.width === 2,
    /** The least and greatest corners of each copy, in the world. */
    get boxes() {
      const box = new Box3().setFromBufferAttribute(position);
      const placed = copies.map((matrix) => box.clone().applyMatrix4(matrix));
      return placed.map(({ min, max }) => [rounded(min), rounded(max)]);
    },
    /** Of a crowd: each vertex that is seen, as it is posed. */
    get corners() {
      const { index, drawRange, attributes } = mesh.geometry;
      return [...new Set(index.array.subarray(0, drawRange.count))].map((vertex) => ({
        at: mesh.getVertexPosition(vertex, new Vector3()),
        colour: new Color().fromBufferAttribute(attributes.color, vertex).getHex(),
      }));
    },
    get origins() {
      return copies.map((matrix) => rounded(new Vector3().setFromMatrixPosition(matrix)));
    },
  };
}

/** The camera is 1.65 m above the origin unless the view names a player. */
export async function sceneOf(parts) {
  const problems: string[] = [];
  const report = reportOnce((text) => problems.push(text));
  const world = await WorldScene.create(new Library(structuredClone(contentWith(parts)), report));
  for (const step of world.steps()) await step();
  let nowMs = 0;
  return {
    world,
    problems,
    /** Draws the frame's own moment, and gives a row for each draw call. */
    draw(frame, view = {}, elapsedS = 0) {
      if (frame) world.apply(frame, nowMs);
      nowMs += 10_000;
      world.update(nowMs, elapsedS, { ...LOOKING_NORTH, ...view }, QUALITIES[0]);
      const calls = [];
      world.scene.traverseVisible((one) => one instanceof Mesh && calls.push(callOf(one)));
      return calls;
    },
  };
}
