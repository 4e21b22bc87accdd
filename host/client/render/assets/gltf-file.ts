// A glTF file's JSON and bytes. Nothing here or in its callers fetches an address.

import {
  binaryChunk,
  embeddedBytes,
  isEmbedded,
  isGlb,
  jsonChunks,
} from "../../../packages/models/gltf-container.ts";
import type { WorldContent } from "../../../runtime/frames/frame.ts";
import { BadAsset } from "../problems.ts";
import { assetBytes, assetKey } from "./content-lookup.ts";

export interface GltfNode {
  name?: string;
  mesh?: number;
  children?: number[];
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  extras?: { maxDistM?: unknown; castsShadow?: unknown };
  extensions?: { EXT_mesh_gpu_instancing?: { attributes: Record<string, number> } };
}

interface GltfPrimitive {
  attributes: Record<string, number>;
  indices?: number;
  material?: number;
  mode?: number;
}

interface Span {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

export interface PackedView extends Span {
  count: number;
  byteStride: number;
  mode: string;
  filter?: string;
}

interface BufferView extends Span {
  extensions?: { EXT_meshopt_compression?: PackedView; KHR_meshopt_compression?: PackedView };
}

/** The parts that are read. The file is a stranger's, so any of it may be of another type. */
export interface GltfJson {
  asset?: unknown;
  extensionsUsed?: string[];
  extensionsRequired?: string[];
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: GltfNode[];
  meshes?: { primitives: GltfPrimitive[] }[];
  materials?: { extensions?: Record<string, unknown> }[];
  accessors?: { count: number; type: string; sparse?: { count: number } }[];
  buffers?: { uri?: string }[];
  bufferViews?: BufferView[];
  images?: { uri?: string; bufferView?: number }[];
  samplers?: { magFilter?: number; wrapS?: number; wrapT?: number }[];
  textures?: {
    source?: number;
    sampler?: number;
    extensions?: { EXT_texture_webp?: { source: number } };
  }[];
}

const GLB_LENGTH_OFFSET = 8;
const TRUNCATED = "the file is cut short. Export it again.";

export function itemOf<T>(items: readonly T[] | undefined, index: unknown, noun: string): T {
  const item = Number.isInteger(index) ? items?.[index as number] : undefined;
  if (!item) throw new BadAsset(`it refers to ${noun} ${index}, which it does not have.`);
  return item;
}

function isCutShort(bytes: Uint8Array): boolean {
  if (!isGlb(bytes)) return false;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return jsonChunks(bytes).length === 0 || view.getUint32(GLB_LENGTH_OFFSET, true) > bytes.length;
}

export class GltfFile {
  readonly key: string;
  readonly json: GltfJson;
  readonly #content: WorldContent;
  readonly #binary: Uint8Array | undefined;
  readonly #embedded = new Map<string, Uint8Array>();

  constructor(content: WorldContent, key: string) {
    const bytes = assetBytes(content, key);
    if (isCutShort(bytes)) throw new BadAsset(TRUNCATED);
    const [json] = jsonChunks(bytes);
    this.key = key;
    this.json = JSON.parse(new TextDecoder().decode(json));
    this.#content = content;
    this.#binary = binaryChunk(bytes);
  }

  view(index: unknown): Uint8Array {
    return this.bytesOf(itemOf(this.json.bufferViews, index, "buffer view"));
  }

  /** Undefined unless the view is compressed. */
  packedView(index: unknown): PackedView | undefined {
    const { extensions } = itemOf(this.json.bufferViews, index, "buffer view");
    return extensions?.KHR_meshopt_compression ?? extensions?.EXT_meshopt_compression;
  }

  bytesOf(view: Span): Uint8Array {
    const { uri } = itemOf(this.json.buffers, view.buffer, "buffer");
    const buffer = uri === undefined ? this.#binary : this.#bytesAt(uri);
    const start = view.byteOffset ?? 0;
    if (!buffer || !(start + view.byteLength <= buffer.length)) throw new BadAsset(TRUNCATED);
    return buffer.subarray(start, start + view.byteLength);
  }

  /** Models that name the same file give the same key. */
  image(index: unknown): { key: string; read(): Uint8Array } {
    const { uri, bufferView } = itemOf(this.json.images, index, "image");
    const isOwnFile = uri !== undefined && !isEmbedded(uri);
    return {
      key: isOwnFile ? this.#keyAt(uri) : `${this.key}, image ${index}`,
      read: () => (uri === undefined ? this.view(bufferView) : this.#bytesAt(uri)),
    };
  }

  #keyAt(uri: string): string {
    const steps = this.key.slice(this.key.indexOf(":") + 1).split("/");
    const { pathname } = new URL(uri, `file:///${steps.map(encodeURIComponent).join("/")}`);
    return assetKey(this.key, decodeURIComponent(pathname.slice(1)).normalize("NFC"));
  }

  #bytesAt(uri: string): Uint8Array {
    if (!isEmbedded(uri)) return assetBytes(this.#content, this.#keyAt(uri));
    const bytes = this.#embedded.get(uri) ?? embeddedBytes(uri);
    this.#embedded.set(uri, bytes);
    return bytes;
  }
}
