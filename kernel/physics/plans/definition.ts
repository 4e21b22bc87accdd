import type { BaseDocument, ClassDocument, Rules } from "../../formats/documents.ts";
import type { Pose } from "../../space/pose.ts";
import type { SharedPlans } from "./shared-plans.ts";

export interface Triangles {
  /** x, y, z triples, all finite. */
  vertices: Float32Array;
  /** Three for each triangle, all in range. */
  indices: Uint32Array;
}

/** A glTF file, in its scene's frame. A string says why something could not be read. */
export interface Model {
  originOf(node: string): Pose | undefined;
  /** One for each mesh at or under the node. */
  meshesOf(node: string, maxVertices: number): Triangles[] | string;
}

export type PhysicalClass = Pick<
  ClassDocument,
  "id" | "sim" | "motion" | "fused" | "parts" | "joints" | "destructible" | "systems"
>;

export interface PhysicsDefinition {
  classes: readonly PhysicalClass[];
  base?: Pick<BaseDocument, "id" | "ground" | "colliders">;
  /** The default is the `rules12` preset. */
  rules?: Rules;
  models?: {
    /** The class's nearest mesh. */
    ofClass(id: string): Model | undefined;
    at(mod: string, path: string): Model;
  };
  /** Only for worlds whose definitions are otherwise the same. */
  plans?: SharedPlans;
}
