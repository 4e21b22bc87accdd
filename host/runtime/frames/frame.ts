// What the simulation's worker tells the page. All of it survives `structuredClone`.
import type { BaseDocument, ClassDocument } from "../../../kernel/formats/documents.ts";
import type { PlayerReport } from "../../../kernel/players/views.ts";
import type { Held, OneShot, Panel } from "../../../kernel/present/effects.ts";
import type { FieldChanges } from "./shown-fields.ts";

/** Sent once, when a world has loaded. */
export interface WorldContent {
  base: BaseDocument | undefined;
  /** With inheritance applied. */
  classes: Map<string, ClassDocument>;
  /** The `physmat`, `surfmat`, `sound`, `particle`, `decal`, `wear` and `pattern` documents, by id. */
  documents: Map<string, { kind: string; id: string }>;
  /** Meshes, images and sounds, by `mod:path`. */
  assets: Map<string, Uint8Array>;
  /** The text of each line that the world's rules allow. */
  lines: Map<string, string>;
}

/** Something to draw. A piece of debris is one too, with a negative id. */
export interface Thing {
  id: number;
  classId: string;
  variant?: string;
  /** Its own keyvalues, if it is a body of water. */
  water?: Record<string, unknown>;
}

/** The numbers in one row of `Frame.poses`: id, part, position (3) and rotation (4). */
export const POSE_STRIDE = 9;

/** The `part` of a row that gives a whole thing's pose. Any other is a position in `parts`. */
export const WHOLE_THING = -1;

/** What it takes to draw a player. */
export type PlayerView = Omit<
  PlayerReport,
  "healthFraction" | "isDown" | "isDriving" | "prompt" | "help"
>;

/** What has changed since the last frame. */
export interface Frame {
  tick: number;
  added: Thing[];
  removed: number[];
  /**
   * In the world's frame, for what is new or has moved. A part's row is the pose that the whole
   * class would have if it moved with that part, so that all rows are equal until a joint gives.
   */
  poses: Float64Array;
  players: PlayerView[];
  fields: FieldChanges;
  /** How brightly a thing's `light` burns, from 0 to 1. It is 1 until a frame says otherwise. */
  lamps: [entity: number, level: number][];
  oneShots: OneShot[];
  /** All that are in force, not only changes; and likewise the local player's panels. */
  held: Held[];
  panels: Panel[];
}
