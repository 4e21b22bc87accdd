// What the simulation asks to have shown or played. It is plain data, outside the state hash.
import type { Pose, Vec3 } from "../space/pose.ts";

/** Linear light, from 0 to 1. */
export type Colour = readonly [red: number, green: number, blue: number];

/** Happens once. Each id names a document of that kind. */
export type OneShot =
  | { kind: "sound"; id: string; position: Vec3; gain: number; pitch: number }
  | { kind: "particles"; id: string; position: Vec3; direction: Vec3 }
  | { kind: "decal"; id: string; position: Vec3; normal: Vec3 }
  /** Its id names a `line`, which is heard within the radius. It ends the entity's last one. */
  | { kind: "speech"; id: string; entity: number; position: Vec3; radiusM: number };

export interface Cone {
  direction: Vec3;
  /** The full angle. */
  angleDeg: number;
}

/** Its points are in the world's frame. */
export type Anchorable = {
  /** The entity that it moves with, which lets a guest draw it there between packets. */
  anchor?: number;
} & (
  | {
      kind: "light";
      position: Vec3;
      colour: Colour;
      intensity: number;
      rangeM: number;
      cone?: Cone;
    }
  /** Particles that keep coming from a level disc. `strength` scales their number and size. */
  | {
      kind: "stream";
      id: string;
      position: Vec3;
      direction: Vec3;
      strength: number;
      radiusM: number;
    }
  | { kind: "line"; from: Vec3; to: Vec3; colour: Colour; widthM: number }
  | { kind: "marker"; position: Vec3; colour: Colour; radiusM: number }
);

/** Lasts until the system that emitted it runs again. */
export type Held =
  | Anchorable
  /** A ring on the ground under a column of light, seen by one player or, with 0, by all. */
  | { kind: "beacon"; player: number; position: Vec3; colour: Colour; radiusM: number }
  /** One for each entity and sound, so that it plays on while its gain and pitch change. */
  | { kind: "loop"; id: string; entity: number; gain: number; pitch: number }
  /** Draws a part at this pose in its entity's frame. Its collider stays where it is. */
  | { kind: "part-pose"; entity: number; part: string; pose: Pose }
  /** Colours the materials named "paint" in the entity's mesh. `livery` is a decal, drawn over them. */
  | { kind: "paint"; entity: number; colour?: Colour; livery?: string }
  /** Shows the material named "glow-" and `name`, which is otherwise hidden. */
  | { kind: "glow"; entity: number; name: string; strength: number }
  /** Moves the mesh at `point` by `push`, and what is near by less. Both are in the entity's frame. */
  | { kind: "dent"; entity: number; point: Vec3; push: Vec3; radiusM: number };

export function isAnchorable(effect: Held): effect is Anchorable {
  return !("entity" in effect) && effect.kind !== "beacon";
}

export const TASK_STATES = ["open", "optional", "done"] as const;
export const TONES = ["plain", "good", "bad"] as const;

export interface ScoreRow {
  cells: string[];
  colour?: Colour;
  /** The entity of the player whose row it is, or 0. */
  player: number;
}

/** Drawn in the mod's panel. */
export type PanelWidget =
  | { kind: "text"; text: string }
  | { kind: "table"; rows: string[][] }
  | { kind: "scoreboard"; headings: string[]; rows: ScoreRow[] }
  | { kind: "bar"; label: string; fraction: number }
  | { kind: "dial"; figure: string; label: string; fraction: number }
  | { kind: "task"; text: string; state: (typeof TASK_STATES)[number] }
  | { kind: "button"; label: string; id: string };

/** Drawn over the world, at the top of the view or at a place. */
export type OverlayWidget =
  | { kind: "banner"; title: string; detail: string; tone: (typeof TONES)[number] }
  | { kind: "timer"; seconds: number; isUrgent: boolean }
  | { kind: "sign"; position: Vec3; title: string; detail: string }
  | { kind: "waypoint"; position: Vec3; label: string };

export type Widget = PanelWidget | OverlayWidget;

/** One mod's widgets for one player, which the client draws in a frame with the mod's name. */
export interface Panel {
  mod: string;
  widgets: Widget[];
}
