import { WorldChecksum } from "../../runtime/instances/world-sums.ts";
import type { ModReport } from "../../runtime/mod-report.ts";
import { World, type WorldOptions } from "../../runtime/world.ts";
import type { WorldInput } from "../../runtime/world-input.ts";
import type { Setting } from "../loading/setting.ts";
import { script } from "./script.ts";
import { Tally } from "./tally.ts";
import { Usage } from "./usage.ts";

/** However many things and missions a mod has. */
export const MAX_TICKS = 7200;

/** Enough to play a run again, and to tell whether it went the same way. */
export interface Run {
  /** By the tick that they precede. */
  inputs: Map<number, WorldInput[]>;
  /** One for each tick. */
  checksums: number[];
  hash: string;
}

export interface FirstRun extends Run {
  mods: ModReport[];
  tally: Tally;
  /** For a mod with code. */
  usage?: Usage;
}

interface FirstRunOptions extends Pick<WorldOptions, "clock"> {
  maxTicks?: number;
  /** Sees the world after its last tick. */
  onEnd?(world: World): void;
}

/** Plays the script, until its end, the mod's suspension, or the barring of its bodies. */
export function firstRun(setting: Setting, options: FirstRunOptions): FirstRun {
  const { clock, maxTicks = MAX_TICKS, onEnd } = options;
  const { modSet } = setting.loaded;
  const inputs: Run["inputs"] = new Map();
  const onInput = (input: WorldInput, tick: number): void => {
    if (!inputs.get(tick)?.push(input)) inputs.set(tick, [input]);
  };
  const world = World.start(modSet, { clock, onInput });
  const active = modSet.mods.find(({ id }) => id === setting.subject);
  const usage = active?.code && new Usage(world, active, active.code);
  const subject = world.state.mods.named(setting.subject);
  const tally = new Tally();
  const acts = script({ ...setting, world, tally });
  const checksum = new WorldChecksum(world);
  const checksums: number[] = [];

  while (world.tick < maxTicks && !acts.next().done) {
    world.step();
    usage?.endTick(world);
    checksums.push(checksum.take());
    if (subject.standing.suspended || world.state.physics.gateway.barred.has(subject)) break;
  }
  const run = { inputs, checksums, hash: world.hash(), mods: world.mods(), tally, usage };
  onEnd?.(world);
  world.release();
  return run;
}
