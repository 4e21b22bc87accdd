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

/** A new world that is given a run's inputs, and is held to its results. */
export class Rerun {
  world: World;
  /** The first tick whose result was not the run's. */
  astrayAt: number | undefined;
  readonly #run: Run;
  #checksum: WorldChecksum;

  constructor(modSet: ModSet, run: Run) {
    this.world = World.start(modSet, REPLAYING);
    this.#run = run;
    this.#checksum = new WorldChecksum(this.world);
  }

  get isOn(): boolean {
    return this.astrayAt === undefined && this.world.tick < this.#run.checksums.length;
  }

  /** It stops early at the run's end, or after a tick that goes astray. */
  playTo(endTick: number): void {
    const { world } = this;
    const { checksums, hash } = this.#run;
    while (this.isOn && world.tick < endTick) {
      const { tick } = world;
      step(world, this.#run);
      // The checksum passes over a few things that the hash covers.
      const isOtherEnd = world.tick === checksums.length && world.hash() !== hash;
      if (this.#checksum.take() !== checksums[tick] || isOtherEnd) this.astrayAt = tick;
    }
  }

  /** Goes on in a world opened from a save of this one. */
  saveAndRestore(): void {
    const { world } = openSave(this.world.modSet, saveWorld(this.world), REPLAYING);
    this.world.release();
    this.world = world;
    this.#checksum = new WorldChecksum(world);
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
}

function step(world: World, { inputs }: Run): void {
  for (const input of inputs.get(world.tick) ?? []) world.queueInput(input);
  world.step();
}
