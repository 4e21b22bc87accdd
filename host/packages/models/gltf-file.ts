// The parts of a glTF file that colliders need. A stranger wrote it, so its types are only hopes:
// whoever reads it catches what a malformed one throws.
import type { FileSet } from "../files/mod-files.ts";
import {
  binaryChunk,
  embeddedBytes,
  isEmbedded,
  jsonChunks,
  resolveInside,
} from "./gltf-container.ts";
import type { Placed } from "./matrix.ts";

export interface GltfNode extends Placed {
  name?: string;
  mesh?: number;
  children?: number[];
}

export interface Primitive {
  attributes: { POSITION?: number };
  indices?: number;
  mode?: number;
}

interface Accessor {
  bufferView?: number;
  byteOffset?: number;
  componentType: number;
  normalized?: boolean;
  count: number;
  sparse?: unknown;
}

interface Gltf {
  nodes?: GltfNode[];
  meshes: { primitives: Primitive[] }[];
  accessors: Accessor[];
  bufferViews: {
    buffer: number;
    byteOffset?: number;
    byteLength: number;
    byteStride?: number;
    extensions?: object;
  }[];
  buffers: { uri?: string }[];
}

/** Its message finishes a sentence that begins "because". */
export class ModelProblem extends Error {}

/** By `componentType`: its bytes, the value that stands for 1, and how to read it. */
const COMPONENTS = new Map<number, [number, number, (view: DataView, at: number) => number]>([
  [5120, [1, 127, (view, at) => view.getInt8(at)]],
  [5121, [1, 255, (view, at) => view.getUint8(at)]],
  [5122, [2, 32_767, (view, at) => view.getInt16(at, true)]],
  [5123, [2, 65_535, (view, at) => view.getUint16(at, true)]],
  [5125, [4, 1, (view, at) => view.getUint32(at, true)]],
  [5126, [4, 1, (view, at) => view.getFloat32(at, true)]],
]);

export class GltfFile {
  readonly json: Gltf;
  readonly #files: FileSet;
  readonly #path: string;
  readonly #buffers = new Map<number, Uint8Array>();

  constructor(files: FileSet, path: string) {
    const bytes = files.get(path);
    if (!bytes) throw new ModelProblem(`"${path}" is not in the mod`);
    const [json] = jsonChunks(bytes);
    this.json = JSON.parse(new TextDecoder().decode(json));
    this.#files = files;
    this.#path = path;
  }

  /** `lanes` numbers for each element. The caller has bounded the accessor's `count`. */
  read(index: number, lanes: number): Float64Array {
    const {
      bufferView,
      byteOffset = 0,
      componentType,
      normalized,
      count,
      sparse,
    } = this.json.accessors[index];
    const source = bufferView === undefined ? undefined : this.json.bufferViews[bufferView];
    if (!source || sparse || source.extensions) {
      throw new ModelProblem(`"${this.#path}" is compressed. Export it without compression`);
    }
    const component = COMPONENTS.get(componentType);
    if (!component) throw new TypeError("Unknown componentType.");
    const [size, one, get] = component;
    const { buffer, byteOffset: start = 0, byteLength, byteStride = size * lanes } = source;
    const bytes = this.#buffer(buffer).subarray(start, start + byteLength);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const values = new Float64Array(count * lanes);
    for (let lane = 0; lane < values.length; lane++) {
      const value = get(
        view,
        byteOffset + Math.floor(lane / lanes) * byteStride + (lane % lanes) * size,
      );
      values[lane] = normalized ? Math.max(value / one, -1) : value;
    }
    return values;
  }

  #buffer(index: number): Uint8Array {
    const bytes = this.#buffers.get(index) ?? this.#load(this.json.buffers[index].uri);
    this.#buffers.set(index, bytes);
    return bytes;
  }

  #load(uri: string | undefined): Uint8Array {
    if (uri === undefined) {
      const chunk = binaryChunk(this.#files.get(this.#path) as Uint8Array);
      if (!chunk) throw new RangeError("It has no binary chunk.");
      return chunk;
    }
    if (isEmbedded(uri)) return embeddedBytes(uri);
    const bytes = this.#files.get(resolveInside(this.#path, uri) ?? "");
    if (!bytes) throw new ModelProblem(`"${this.#path}" needs a file that is not in the mod`);
    return bytes;
  }
}
