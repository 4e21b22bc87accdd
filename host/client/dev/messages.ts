// What `modyard dev` and its page tell each other.
import { formatDiagnostic, InputError } from "../../../kernel/formats/diagnostic.ts";
import { BuildRefused } from "../../runtime/reload/build-refused.ts";

/** Server-sent events, each a `DevStatus`. The first comes at once. */
export const STATUS_PATH = "/dev/status";
export const LINES_PATH = "/dev/lines";
export const VERDICT_PATH = "/dev/verdict";

/** A build of the mod that compiled and validated. Equal content gives equal hashes. */
export interface BuildId {
  mod: string;
  /** Of the world and its mods, less this mod's code. */
  dataHash: string;
  codeHash: string;
}

export function isSameBuild(one: BuildId, other: BuildId | undefined): boolean {
  return one.dataHash === other?.dataHash && one.codeHash === other.codeHash;
}

export interface OfferedBuild extends BuildId {
  /** Differs each time that a build is offered, so that each offer is tried once. */
  offer: string;
  /** The module is in base 64. */
  code?: { module: string; sourceMap?: string };
}

export interface Problem {
  lines: string[];
  /** The source line that it names. */
  excerpt?: { file: string; line: number; column?: number; text: string };
}

export interface DevStatus {
  build: OfferedBuild;
  /** Why the latest save is not running. */
  problems: Problem[];
}

export interface Verdict {
  offer: string;
  outcome: "swapped" | "reopened" | "refused";
  tick: number;
  /** Each a few lines: the reasons for a refusal, or else what differs. */
  messages: string[][];
}

/** The messages of a refusal. Any other error is ours, and is thrown on. */
export function reasonsFor(error: unknown): string[][] {
  if (error instanceof BuildRefused) return [[...error.lines]];
  if (error instanceof InputError) return error.diagnostics.map((one) => [formatDiagnostic(one)]);
  throw error;
}
