// The world runs in this process, in real time, with one player who stands still.
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { isSameBuild, reasonsFor, type Verdict } from "../../client/dev/messages.ts";
import { newGame } from "../../client/worker/session.ts";
import { consoleListeners } from "../../runtime/console/console-listeners.ts";
import type { ConsoleLine } from "../../runtime/console/protocol.ts";
import { Pacer } from "../../runtime/pacer.ts";
import { reopenWorld } from "../../runtime/reload/reopen-world.ts";
import { canSwapCode, swapCode } from "../../runtime/reload/swap-code.ts";
import type { World } from "../../runtime/world.ts";
import type { ModBuild } from "./mod-builder.ts";
import type { Stage, StageListener } from "./stage.ts";

export class HeadlessStage implements Stage {
  world: World;
  readonly pacer: Pacer = new Pacer((ticks) => {
    for (let done = 0; done < ticks; done++) this.world.step();
  });
  readonly #on: StageListener;
  #running: ModBuild;

  private constructor(first: ModBuild, on: StageListener) {
    this.#on = on;
    this.#running = first;
    this.world = newGame()(first.loaded.modSet, consoleListeners(on.line));
    this.pacer.setRunning(true);
  }

  static async open(first: ModBuild, on: StageListener): Promise<HeadlessStage> {
    await loadPhysics();
    return new HeadlessStage(first, on);
  }

  async offer(build: ModBuild, offer: string): Promise<void> {
    const hasSameData = build.dataHash === this.#running.dataHash;
    if (isSameBuild(build, this.#running)) return;
    let result: Pick<Verdict, "outcome" | "messages">;
    try {
      if (hasSameData && canSwapCode(this.world, build.mod)) {
        swapCode(this.world, build.loaded.modSet, build.mod, () => this.world.step());
        result = { outcome: "swapped", messages: [] };
      } else {
        result = { outcome: "reopened", messages: [this.#reopen(build)] };
      }
      this.#running = build;
    } catch (error) {
      result = { outcome: "refused", messages: reasonsFor(error) };
    }
    this.#on.verdict({ offer, tick: this.world.tick, ...result });
  }

  /** The terminal has shown them. */
  show(): void {}

  async close(): Promise<void> {
    this.pacer.setRunning(false);
  }

  #reopen({ loaded, mod }: ModBuild): string[] {
    // A world that is refused is never heard from.
    const early: ConsoleLine[] = [];
    let hear = (line: ConsoleLine): unknown => early.push(line);
    const listeners = consoleListeners((line) => hear(line));
    const { world, differences } = reopenWorld(this.world, loaded.modSet, mod, listeners);
    this.world = world;
    hear = this.#on.line;
    for (const line of early) hear(line);
    return differences;
  }
}
