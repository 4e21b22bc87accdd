// Sorts what is drawn into chunks, so that a client can skip those out of sight.
import type { Frame, Point } from "./frame.ts";
import { Mesh } from "./mesh.ts";
import type { ModelNode } from "./write-glb.ts";

export interface Layer {
  name: string;
  /** Larger chunks make fewer draw calls, and smaller ones fewer triangles. */
  chunkM: Point;
  extras?: ModelNode["extras"];
}

/** The ground has few triangles and is always in sight. */
export const GROUND: Layer = {
  name: "ground",
  chunkM: [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY],
  extras: { castsShadow: false },
};
export const SHELL: Layer = { name: "shell", chunkM: [232, 196] };
/** Small things, which are drawn only close up. */
export const TRIM: Layer = { name: "trim", chunkM: [116, 98], extras: { maxDistM: 75 } };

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

/** Its column and row. The origin, where players arrive, is in the middle of a chunk. */
export function chunkOf({ chunkM }: Layer, { origin: [x, , z] }: Frame): Point {
  return [Math.round(x / chunkM[0]), Math.round(z / chunkM[1])];
}

function chunkName(layer: Layer, frame: Frame): string {
  return [layer.name, ...chunkOf(layer, frame)].join("_");
}
