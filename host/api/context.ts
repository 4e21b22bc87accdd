import type { SystemCall } from "../../kernel/call/system-call.ts";
import type { Rules, SettingValue } from "../../kernel/formats/documents.ts";
import { denied } from "../../kernel/mod/fault.ts";
import type { Mod } from "../../kernel/mod/mod.ts";
import { RandomStream } from "../../kernel/mod/random-stream.ts";
import type { WorldState } from "../../kernel/state/world-state.ts";
import type { Vocabulary } from "../../kernel/vocabulary/vocabulary.ts";

/** What the runtime lends to one mod's host functions. */
export interface Services {
  state: WorldState;
  mod: Mod;
  rules: Rules;
  settings: ReadonlyMap<string, SettingValue>;
}

/** The first argument of every host function. There is one for each instance. */
export class HostContext {
  readonly state: WorldState;
  readonly vocabulary: Vocabulary;
  readonly mod: Mod;
  readonly rules: Rules;
  readonly settings: ReadonlyMap<string, SettingValue>;
  /** Bills work that the function's base price and its lists do not cover. Call it first. */
  readonly charge: (fuel: number) => void;
  readonly log: (text: string) => void;
  /** Undefined while start-up code runs. */
  running: SystemCall | undefined;
  /** Begins afresh with each instance, so that start-up code always does the same. */
  readonly startupRandom: RandomStream;

  constructor(services: Services, charge: (fuel: number) => void, log: (text: string) => void) {
    this.state = services.state;
    this.vocabulary = services.state.vocabulary;
    this.mod = services.mod;
    this.rules = services.rules;
    this.settings = services.settings;
    this.charge = charge;
    this.log = log;
    this.startupRandom = RandomStream.named(this.state.seed, this.mod.id, "start-up");
  }

  get call(): SystemCall {
    if (this.running) return this.running;
    throw denied(
      'start-up code cannot use the world, because it runs again after every fault and reload. Use a system that hears "Started".',
    );
  }
}
