import {
  type Accessor,
  Document,
  type GLTF,
  type Mesh as GltfMesh,
  type Material,
  type TypedArray,
  VertexLayout,
  WebIO,
} from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRMeshQuantization,
} from "@gltf-transform/extensions";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { type Rgb, WHITE } from "./colour.ts";
import { type Frame, rotationOf } from "./frame.ts";
import { MATERIALS, type MaterialName } from "./materials.ts";
import type { Mesh, Surface } from "./mesh.ts";

export interface ModelNode {
  name: string;
  mesh: Mesh;
  /** Where its copies stand. Left out, it is drawn once, as it is. */
  copies?: readonly Frame[];
  extras?: { maxDistM?: number; castsShadow?: boolean };
}

export interface Image {
  mimeType: "image/png" | "image/jpeg";
  bytes: Uint8Array;
}

/** Each is painted only if a mesh uses its material. */
export type Textures = Partial<Record<MaterialName, () => Image>>;

class GlbWriter {
  readonly #document = new Document();
  readonly #buffer = this.#document.createBuffer();
  readonly #scene = this.#document.createScene();
  readonly #materials = new Map<MaterialName, Material>();
  readonly #meshes = new Map<Mesh, GltfMesh>();
  readonly #textures: Textures;
  readonly #paintColour: Rgb;

  constructor(textures: Textures, paintColour: Rgb) {
    this.#paintColour = paintColour;
    this.#textures = textures;
    this.#document.getRoot().setDefaultScene(this.#scene);
    this.#document.createExtension(KHRMeshQuantization).setRequired(true);
  }

  add({ name, mesh, copies, extras = {} }: ModelNode): void {
    if (mesh.surfaces.size === 0) return;
    const node = this.#document.createNode(name).setMesh(this.#meshOf(mesh)).setExtras(extras);
    this.#scene.addChild(node);
    if (!copies) return;
    const positions = new Float32Array(copies.flatMap(({ origin }) => origin));
    const batch = this.#document
      .createExtension(EXTMeshGPUInstancing)
      .setRequired(true)
      .createInstancedMesh()
      .setAttribute("TRANSLATION", this.#accessor("VEC3", positions))
      .setAttribute(
        "ROTATION",
        this.#accessor("VEC4", new Float32Array(copies.flatMap(rotationOf))),
      );
    node.setExtension(EXTMeshGPUInstancing.EXTENSION_NAME, batch);
  }

  async compress(): Promise<void> {
    await MeshoptEncoder.ready;
    this.#document.createExtension(EXTMeshoptCompression).setRequired(true);
  }

  finish(): Promise<Uint8Array> {
    return new WebIO()
      .registerExtensions([EXTMeshGPUInstancing, EXTMeshoptCompression, KHRMeshQuantization])
      .registerDependencies({ "meshopt.encoder": MeshoptEncoder })
      .setVertexLayout(VertexLayout.SEPARATE)
      .writeBinary(this.#document);
  }

  #accessor(type: GLTF.AccessorType, values: TypedArray): Accessor {
    return this.#document
      .createAccessor()
      .setType(type)
      .setArray(values)
      .setNormalized(values.BYTES_PER_ELEMENT === 1)
      .setBuffer(this.#buffer);
  }

  #meshOf(mesh: Mesh): GltfMesh {
    const known = this.#meshes.get(mesh);
    if (known) return known;
    const made = this.#document.createMesh();
    for (const [material, surface] of mesh.surfaces) this.#addSurface(made, material, surface);
    this.#meshes.set(mesh, made);
    return made;
  }

  #addSurface(mesh: GltfMesh, material: MaterialName, surface: Surface): void {
    const Indices = surface.positions.length / 3 < 0xffff ? Uint16Array : Uint32Array;
    const primitive = this.#document
      .createPrimitive()
      .setMaterial(this.#materialOf(material))
      .setIndices(this.#accessor("SCALAR", new Indices(surface.indices)))
      .setAttribute("POSITION", this.#accessor("VEC3", new Float32Array(surface.positions)))
      .setAttribute("NORMAL", this.#accessor("VEC3", new Int8Array(surface.normals)))
      .setAttribute("COLOR_0", this.#accessor("VEC4", new Uint8Array(surface.colours)));
    if (this.#textures[material])
      primitive.setAttribute("TEXCOORD_0", this.#accessor("VEC2", new Float32Array(surface.uvs)));
    mesh.addPrimitive(primitive);
  }

  #materialOf(name: MaterialName): Material {
    const known = this.#materials.get(name);
    if (known) return known;
    const { roughness, isCutOut, isTwoSided = false, opacity = 1 } = MATERIALS[name];
    const material = this.#document.createMaterial(name);
    material.setMetallicFactor(0).setRoughnessFactor(roughness).setDoubleSided(isTwoSided);
    material.setBaseColorFactor([...(name === "paint" ? this.#paintColour : WHITE), opacity]);
    if (opacity < 1) material.setAlphaMode("BLEND");
    if (isCutOut) material.setAlphaMode("MASK").setAlphaCutoff(0.4);
    const image = this.#textures[name]?.();
    if (image) {
      const texture = this.#document.createTexture(name);
      material.setBaseColorTexture(texture.setImage(image.bytes).setMimeType(image.mimeType));
    }
    this.#materials.set(name, material);
    return material;
  }
}

/** A class's model. It is not compressed, so that colliders can be made from it. */
export function writeGlb(nodes: readonly ModelNode[], paintColour = WHITE): Promise<Uint8Array> {
  const writer = new GlbWriter({}, paintColour);
  for (const node of nodes) writer.add(node);
  return writer.finish();
}

/** Compressed without loss, which more than halves what a town's geometry takes in a zip. */
export async function writeScenery(
  nodes: readonly ModelNode[],
  textures: Textures,
): Promise<Uint8Array> {
  const writer = new GlbWriter(textures, WHITE);
  for (const node of nodes) writer.add(node);
  await writer.compress();
  return writer.finish();
}
