// What a console shows of a running world and may ask of it, in a page or at a server's terminal.
import type { ModManifest, ParamType } from "../../../kernel/formats/documents.ts";
import type { LogLine } from "../mod-log.ts";
import type { ModReport } from "../mod-report.ts";

export interface ConsoleLine extends LogLine {
  kind: "log" | "trace" | "warning" | "fault" | "suspension";
}

export interface ModUsage extends ModReport {
  /** Means for a tick, since usage was last asked for. */
  fuel: number;
  timeMs: number;
  fuelBudget: number;
  memoryLimitBytes: number;
  hasCode: boolean;
}

export interface Usage {
  tick: number;
  /** The mean time that a whole tick took. */
  tickMs: number;
  entities: number;
  mods: ModUsage[];
}

export interface EntityPorts {
  entity: number;
  /** Its instance id or, for a spawn, `#` and its number. */
  label: string;
  name?: string;
  classId: string;
  /** From the player. */
  distanceM: number;
  inputs: [name: string, type: ParamType][];
  outputs: string[];
  wires: { output: string; target: string; input: string }[];
}

export interface GamemodeListing extends Pick<ModManifest, "id" | "title" | "description"> {
  state: "stopped" | "playing" | "sitting-out" | "suspended";
}

export interface ConsoleCalls {
  usage(): Usage;
  /** The nearest of those whose label, name or class holds the text. */
  findEntities(text: string): { total: number; nearest: EntityPorts[] };
  /** Says what it did, or why not. */
  fire(target: string, input: string, value: string | null): string;
  gamemodes(): GamemodeListing[];
  /**
   * Starts that one or, with null, stops the one that is being played. Says what it did, or why
   * not.
   */
  setGamemode(id: string | null): string;
}
