// What the page may ask of the simulation's worker. All of it survives `structuredClone`.
import type { Diagnostic } from "../../kernel/formats/diagnostic.ts";
import type { ModManifest, SettingValue } from "../../kernel/formats/documents.ts";
import type { PlayerInput } from "../../kernel/players/inputs.ts";
import type { PlayerReport } from "../../kernel/players/views.ts";
import type { ExportCalls } from "../forge/export/protocol.ts";
import type { ForgeCalls } from "../forge/protocol.ts";
import type { ModDescription, WorldDescription } from "../packages/world/describe-world.ts";
import type { AskedPermission } from "../packages/world/grants.ts";
import type { ConsoleCalls, ConsoleLine } from "../runtime/console/protocol.ts";
import type { Frame, WorldContent } from "../runtime/frames/frame.ts";
import type { DevCalls } from "./dev/reloader.ts";
import type { GuestCalls } from "./hosted/protocol.ts";
import type { OfferedHub } from "./hub/protocol.ts";
import type { ReplayCalls } from "./replay/protocol.ts";
import type { SaveCalls } from "./saves/protocol.ts";

/** The person at this browser. */
export const LOCAL_SLOT = 0;

export interface ModChoice {
  isOn: boolean;
  grants: string[];
  settings: Map<string, SettingValue>;
}

/** By mod id. One that is absent is off. */
export type Choice = Map<string, ModChoice>;

export interface Refusal {
  refusal: readonly Diagnostic[];
}

/** A mod that is at hand, whether or not it is on. */
export interface Listing extends Pick<ModDescription, "id" | "official" | "signer" | "verdict"> {
  /** Without its table of files. */
  manifest: ModManifest;
  permissions: AskedPermission[];
  /** The world cannot do without it. */
  isRequired: boolean;
  /** The player brought it, as this zip. */
  addedAs?: string;
  /** The player installed it from a hub. */
  isInstalled?: boolean;
  /** The package hash, for a mod that has a verdict. */
  hash?: string;
}

/** What a choice would load, and what there is to say about that. */
export interface Review {
  listings: Listing[];
  diagnostics: readonly Diagnostic[];
  /** Absent if the choice is refused. */
  world?: Pick<WorldDescription, "rating" | "preset" | "mods" | "conflicts">;
}

export interface Opened {
  name: string;
  /** The player's last, or else the world's own. */
  choice: Choice;
  hub?: OfferedHub;
  isCurated: boolean;
}

export interface Started {
  /** Counts the worlds that have been started. */
  serial: number;
  content: WorldContent;
  /** By mod id. */
  titles: Map<string, string>;
  /** The mods that it loads although they are revoked, and that the player has not chosen to keep. */
  undecided: string[];
}

/** What has happened since the last update. */
export interface Update {
  frame: Frame;
  self: PlayerReport | undefined;
  lines: ConsoleLine[];
}

type WithoutSlot<T> = T extends unknown ? Omit<T, "slot"> : never;

export type LocalInput =
  | WithoutSlot<
      Extract<PlayerInput, { kind: "controls" | "action" | "respawn" | "opt-in" | "take-part" }>
    >
  | { kind: "press-button"; mod: string; id: string };

/** Choosing mods. None of these disturbs a running world, except a `start` that succeeds. */
export interface ModCalls {
  /** Downloads every package. */
  open(): Promise<Opened>;
  /** Downloads again what the server offers besides the bundle, which the player has changed. */
  restock(): Promise<void>;
  review(choice: Choice): Review;
  /** It takes the place of any other release of that mod, until it is removed. */
  addZip(file: File): Promise<{ id: string } | Refusal>;
  removeZip(id: string): void;
  /** Carries on the running world, or else the autosave, under these mods. It is paused. */
  start(choice: Choice): Promise<Started | Refusal>;
}

/** The world that was last started. */
export interface WorldCalls extends ConsoleCalls {
  setRunning(isRunning: boolean): void;
  step(ticks: number): void;
  input(input: LocalInput): void;
  /**
   * Waits for a tick. Nothing is sent unasked, so a slow or hidden page builds up no backlog. It
   * gives nothing once the world with that serial has been replaced.
   */
  nextUpdate(serial: number): Promise<Update | undefined>;
  hash(): { tick: number; hash: string };
  setTracing(isOn: boolean): void;
}

export type SoloCalls = ModCalls &
  WorldCalls &
  SaveCalls &
  ReplayCalls &
  DevCalls &
  ForgeCalls &
  ExportCalls;

export interface Calls extends SoloCalls, GuestCalls {
  /** From then on the worker answers a guest's calls, and its world is a server's. */
  becomeGuest(): Promise<void>;
}

export interface Request {
  id: number;
  name: keyof Calls;
  args: unknown[];
}

export type WorkerMessage =
  | { kind: "reply"; id: number; value: unknown }
  | { kind: "progress"; label: string; fraction: number }
  /** Modyard's own fault, or a lost server. The game cannot go on. */
  | { kind: "failure"; message: string };
