import type { Problem, Verdict } from "../../client/dev/messages.ts";
import type { ConsoleLine } from "../../runtime/console/protocol.ts";
import type { ModBuild } from "./mod-builder.ts";

/** Where the mod under development runs. */
export interface Stage {
  /** It tries the build, and gives the listener a verdict under the name `offer`. */
  offer(build: ModBuild, offer: string): Promise<void>;
  show(problems: Problem[]): void;
  close(): Promise<void>;
}

export interface StageListener {
  line(line: ConsoleLine): void;
  verdict(verdict: Verdict): void;
}

/** Throws InputError. */
export type OpenStage = (first: ModBuild, on: StageListener) => Promise<Stage>;
