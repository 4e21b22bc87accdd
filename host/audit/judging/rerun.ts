import type { ModSet } from "../../packages/mod-set.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { WorldChecksum } from "../../runtime/instances/world-sums.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";
import { openSave } from "../../runtime/saves/open-save.ts";
import { saveWorld } from "../../runtime/saves/save-world.ts";
import { World } from "../../runtime/world.ts";
import type { Run } from "../playing/first-run.ts";

/** The time backstop's verdicts are among a run's inputs, and so are crossings. */
const REPLAYING = { clock: false, isReplay: true } as const;

/** Players are then in the first seats. The other save is half-way through. */
const FIRST_SAVE_TICK = 150;

/** A new world that is given a run's inputs, and is held to its results. */
export class Rerun {
  world: World;
  /** The first tick whose result was not the run's. */
  astrayAt: number | undefined;
  /** The tick of the save that it last went on from. */
  savedAt: number | undefined;
  readonly #run: Run;
  readonly #saveTicks: number[];
  #checksum: WorldChecksum;

  /** With `throughSaves`, it twice goes on in a world opened from a save of itself. */
  constructor(modSet: ModSet, run: Run, { throughSaves = false } = {}) {
    this.#saveTicks = throughSaves ? [FIRST_SAVE_TICK, run.checksums.length >> 1] : [];
    this.world = World.start(modSet, REPLAYING);
    this.#run = run;
    this.#checksum = new WorldChecksum(this.world);
  }

  get isOn(): boolean {
    return this.astrayAt === undefined && this.world.tick < this.#run.checksums.length;
  }

  /** It stops early at the run's end, or after a tick that goes astray. */
  playTo(endTick: number): void {
    const { checksums, hash } = this.#run;
    while (this.isOn && this.world.tick < endTick) {
      if (this.#saveTicks.includes(this.world.tick)) this.#saveAndRestore();
      const { world } = this;
      const { tick } = world;
      step(world, this.#run);
      // The checksum passes over a few things that the hash covers.
      const isOtherEnd = world.tick === checksums.length && world.hash() !== hash;
      if (this.#checksum.take() !== checksums[tick] || isOtherEnd) this.astrayAt = tick;
    }
  }

  /** Drops all that the mod's code holds in its own memory, as an update or a fault does. */
  restart(mod: string): void {
    for (const { state } of this.world.realms) state.mods.named(mod).program?.discard();
  }

  /** Plays on to that tick whatever happens, and gives a recording of it. This rerun is then spent. */
  async record(loaded: LoadedWorld, endTick: number): Promise<Uint8Array> {
    const { world } = this;
    const recorder = new Recorder();
    this.#checksum.end();
    recorder.begin(world, loaded);
    while (world.tick < endTick) step(world, this.#run);
    const { file } = await recorder.pack();
    world.release();
    return file;
  }

  #saveAndRestore(): void {
    const { world } = openSave(this.world.modSet, saveWorld(this.world), REPLAYING);
    this.world.release();
    this.world = world;
    this.savedAt = world.tick;
    this.#checksum = new WorldChecksum(world);
  }
}

function step(world: World, { inputs }: Run): void {
  for (const input of inputs.get(world.tick) ?? []) world.queueInput(input);
  world.step();
}
