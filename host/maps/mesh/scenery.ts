// Sorts what is drawn into square chunks, so that a client can skip those out of sight.
import type { Frame } from "./frame.ts";
import { Mesh } from "./mesh.ts";
import type { ModelNode } from "./write-glb.ts";

export interface Layer {
  name: string;
  /** Larger chunks make fewer draw calls, and smaller ones fewer triangles. */
  chunkM: number;
  extras?: ModelNode["extras"];
}

/** The ground has few triangles and is always in sight. */
export const GROUND: Layer = {
  name: "ground",
  chunkM: Number.POSITIVE_INFINITY,
  extras: { castsShadow: false },
};
export const SHELL: Layer = { name: "shell", chunkM: 232 };
/** Small things, which are drawn only close up. */
export const TRIM: Layer = { name: "trim", chunkM: 116, extras: { maxDistM: 90 } };

export class Scenery {
  readonly #merged = new Map<string, ModelNode>();
  readonly #copied = new Map<Mesh, Map<string, ModelNode & { copies: Frame[] }>>();

  /** The mesh that holds everything of one layer near a place. */
  meshAt(layer: Layer, frame: Frame): Mesh {
    const name = chunkName(layer, frame);
    const node = this.#merged.get(name) ?? { name, mesh: new Mesh(), extras: layer.extras };
    this.#merged.set(name, node);
    return node.mesh;
  }

  /** Shows a mesh once more. Its triangles are stored only once. */
  copy(layer: Layer, mesh: Mesh, frame: Frame): void {
    const chunks = this.#copied.get(mesh) ?? new Map();
    this.#copied.set(mesh, chunks);
    const name = chunkName(layer, frame);
    if (!chunks.has(name)) chunks.set(name, { name, mesh, copies: [], extras: layer.extras });
    chunks.get(name).copies.push(frame);
  }

  get nodes(): ModelNode[] {
    const copied = [...this.#copied.values()].flatMap((chunks, model) =>
      [...chunks.values()].map((node) => ({ ...node, name: `${node.name}_model${model}` })),
    );
    return [...this.#merged.values(), ...copied];
  }
}

function chunkName({ name, chunkM }: Layer, { origin: [x, , z] }: Frame): string {
  return `${name}_${Math.floor(x / chunkM)}_${Math.floor(z / chunkM)}`;
}
