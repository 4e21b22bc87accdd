// Every control, once: what triggers it, and what the screen calls that.
import type { Action } from "../../../kernel/players/inputs.ts";

/** These work the interface, and never reach the world. */
export type Command = "menu" | "build" | "mods" | "usage" | "console" | "cursor" | "camera";
export type Control = Action | Command;
export type Device = "keyboard" | "gamepad" | "touch";

export interface Binding {
  label: string;
  keyboard: string;
  gamepad?: string;
  /** `KeyboardEvent.code`s, or `Mouse` and a button's number. */
  codes?: string[];
  /** In the standard gamepad layout. */
  padButton?: number;
}

export const BINDINGS: Record<Control | "move" | "look", Binding> = {
  move: { label: "Move", keyboard: "W A S D", gamepad: "L-stick" },
  look: { label: "Look", keyboard: "Mouse", gamepad: "R-stick" },
  jump: { label: "Jump", keyboard: "Space", codes: ["Space"], gamepad: "A", padButton: 0 },
  sprint: {
    label: "Sprint",
    keyboard: "Shift",
    codes: ["ShiftLeft", "ShiftRight"],
    gamepad: "LB",
    padButton: 4,
  },
  crouch: { label: "Crouch", keyboard: "C", codes: ["KeyC"], gamepad: "B", padButton: 1 },
  use: { label: "Use, get on or off", keyboard: "E", codes: ["KeyE"], gamepad: "X", padButton: 2 },
  drop: { label: "Drop", keyboard: "Q", codes: ["KeyQ"], gamepad: "Y", padButton: 3 },
  primary: {
    label: "Main action",
    keyboard: "L-click",
    codes: ["Mouse0"],
    gamepad: "RT",
    padButton: 7,
  },
  secondary: {
    label: "Second action",
    keyboard: "R-click",
    codes: ["Mouse2"],
    gamepad: "LT",
    padButton: 6,
  },
  alt: { label: "Other action", keyboard: "R", codes: ["KeyR"], gamepad: "RB", padButton: 5 },
  camera: { label: "Camera", keyboard: "V", codes: ["KeyV"], gamepad: "R3", padButton: 11 },
  cursor: {
    label: "Mods' buttons",
    keyboard: "Tab",
    codes: ["Tab"],
    gamepad: "View",
    padButton: 8,
  },
  menu: { label: "Menu", keyboard: "Esc", codes: ["Escape"], gamepad: "Start", padButton: 9 },
  build: { label: "Build", keyboard: "B", codes: ["KeyB"] },
  mods: { label: "Mods", keyboard: "M", codes: ["KeyM"] },
  usage: { label: "Mod monitor", keyboard: "O", codes: ["KeyO"] },
  console: { label: "Console", keyboard: "`", codes: ["Backquote"] },
};

const controls = Object.entries(BINDINGS) as [Control, Binding][];

export const CONTROL_OF_CODE = new Map<string, Control>(
  controls.flatMap(([control, { codes = [] }]) => codes.map((code) => [code, control] as const)),
);

export const CONTROL_OF_PAD_BUTTON = new Map<number | undefined, Control>(
  controls.map(([control, { padButton }]) => [padButton, control]),
);
