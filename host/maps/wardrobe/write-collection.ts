// Clothes as a small glTF file. Positions are whole millimetres, and normals are left to the reader.
import { Document, type Material, WebIO } from "@gltf-transform/core";
import { EXTMeshoptCompression, KHRMeshQuantization } from "@gltf-transform/extensions";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { Color } from "three";
import { joinPatches } from "../../looks/mannequin/patches.ts";
import { NAMED_TINTS } from "../../looks/palette.ts";
import type { Cloth, Collection } from "./tailoring.ts";

const MILLIMETRE = 0.001;

/** Uncompressed, it opens in any modelling program. */
export async function writeCollection(
  collection: Collection,
  isCompressed: boolean,
): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const materials = new Map<string, Material>();
  const materialOf = ({ tint, colour }: Cloth): Material => {
    const name = tint === undefined ? colour : `tint-${tint}-${colour}`;
    const { r, g, b } = new Color(NAMED_TINTS[colour]);
    const linear = [r, g, b, 1].map((value) => Number(value.toFixed(3)));
    const material = materials.get(name) ?? document.createMaterial(name).setMetallicFactor(0);
    materials.set(name, material);
    return material.setBaseColorFactor(linear as [number, number, number, number]);
  };

  for (const [name, cloths] of Object.entries(collection)) {
    const mesh = document.createMesh();
    for (const cloth of cloths) {
      const { positions, indices } = joinPatches(cloth.patches);
      const places = isCompressed
        ? Int16Array.from(positions, (metres) => Math.round(metres / MILLIMETRE))
        : Float32Array.from(positions);
      const primitive = document
        .createPrimitive()
        .setMaterial(materialOf(cloth))
        .setIndices(document.createAccessor("", buffer).setArray(Uint16Array.from(indices)))
        .setAttribute(
          "POSITION",
          document.createAccessor("", buffer).setType("VEC3").setArray(places),
        );
      mesh.addPrimitive(primitive);
    }
    const node = document.createNode(name).setMesh(mesh);
    if (isCompressed) node.setScale([MILLIMETRE, MILLIMETRE, MILLIMETRE]);
    scene.addChild(node);
  }

  if (isCompressed) {
    document.createExtension(EXTMeshoptCompression).setRequired(true);
    document.createExtension(KHRMeshQuantization).setRequired(true);
  }
  await MeshoptEncoder.ready;
  return new WebIO()
    .registerExtensions([EXTMeshoptCompression, KHRMeshQuantization])
    .registerDependencies({ "meshopt.encoder": MeshoptEncoder })
    .writeBinary(document);
}
