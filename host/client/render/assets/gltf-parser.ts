// three.js reads a model's meshes and materials. It is shown only the parts of the file that are
// drawn, and is handed every byte, so that a model cannot make it fetch or add a render pass.

import type { Texture, Wrapping } from "three";
import { ClampToEdgeWrapping, MirroredRepeatWrapping, NearestFilter, RepeatWrapping } from "three";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { BadAsset } from "../problems.ts";
import { type GltfFile, type GltfJson, itemOf } from "./gltf-file.ts";
import type { Images } from "./images.ts";
import { unpackView } from "./meshopt.ts";

const MATERIAL_EXTENSIONS = ["KHR_materials_unlit", "KHR_materials_emissive_strength"];
const DRACO = "KHR_draco_mesh_compression";
const ATTRIBUTES = ["POSITION", "NORMAL", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"];
const GL_NEAREST = 9728;
const WRAPPINGS = new Map<unknown, Wrapping>([
  [33071, ClampToEdgeWrapping],
  [33648, MirroredRepeatWrapping],
]);

function only<T>(keys: string[], table: Record<string, T> = {}): Record<string, T> {
  return Object.fromEntries(Object.entries(table).filter(([key]) => keys.includes(key)));
}

function drawnParts(json: GltfJson): object {
  return {
    asset: json.asset,
    extensionsUsed: [...MATERIAL_EXTENSIONS, "KHR_texture_transform"],
    scenes: [{}],
    accessors: json.accessors,
    bufferViews: json.bufferViews?.map((view) => ({ ...view, extensions: undefined })),
    textures: json.textures?.map(() => ({})),
    materials: json.materials?.map((material) => ({
      ...material,
      extensions: only(MATERIAL_EXTENSIONS, material.extensions),
    })),
    meshes: json.meshes?.map(({ primitives }) => ({
      primitives: primitives.map(({ attributes, indices, material, mode }) => ({
        attributes: only(ATTRIBUTES, attributes),
        indices,
        material,
        mode,
      })),
    })),
  };
}

async function loadTexture(file: GltfFile, index: number, images: Images): Promise<Texture> {
  const { source, sampler, extensions } = itemOf(file.json.textures, index, "texture");
  const { key, read } = file.image(source ?? extensions?.EXT_texture_webp?.source);
  const texture = await images.texture(key, read);
  const { magFilter, wrapS, wrapT } = file.json.samplers?.[sampler ?? -1] ?? {};
  texture.wrapS = WRAPPINGS.get(wrapS) ?? RepeatWrapping;
  texture.wrapT = WRAPPINGS.get(wrapT) ?? RepeatWrapping;
  if (magFilter === GL_NEAREST) texture.magFilter = NearestFilter;
  return texture;
}

/** `charge` is told of each copy of the file's bytes before it is made, and may throw. */
export async function parserFor(
  file: GltfFile,
  images: Images,
  charge: (numbers: number) => void,
): Promise<GLTFParser> {
  if (file.json.extensionsRequired?.includes(DRACO)) {
    throw new BadAsset(`it needs ${DRACO}. Export it uncompressed, or with meshopt.`);
  }
  const reserve = (bytes: number): void => charge(bytes / Float32Array.BYTES_PER_ELEMENT);
  const loader = new GLTFLoader().register(() => ({
    name: "modyard_assets",
    loadBufferView: async (index) => {
      const packed = file.packedView(index);
      if (packed) return (await unpackView(file, packed, reserve)).buffer;
      const bytes = file.view(index);
      reserve(bytes.length);
      return new Uint8Array(bytes).buffer;
    },
    loadTexture: (index) => loadTexture(file, index, images),
  }));
  const { parser } = await loader.parseAsync(JSON.stringify(drawnParts(file.json)), "");
  return parser;
}
