import { formatDiagnostic } from "../../../kernel/formats/diagnostic.ts";
import type { Arrival } from "../../../kernel/players/inputs.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import type { ModSet } from "../../packages/mod-set.ts";
import type { LoadedWorld } from "../../packages/world/activate.ts";
import { consoleListeners } from "../../runtime/console/console-listeners.ts";
import { findEntities, fireAt } from "../../runtime/console/entity-finder.ts";
import { listGamemodes, setGamemode } from "../../runtime/console/gamemodes.ts";
import { LineBuffer } from "../../runtime/console/line-buffer.ts";
import type { Usage } from "../../runtime/console/protocol.ts";
import { UsageMeter } from "../../runtime/console/usage-meter.ts";
import { Follower } from "../../runtime/frames/follower.ts";
import { Pacer } from "../../runtime/pacer.ts";
import { World, type WorldOptions } from "../../runtime/world.ts";
import { LOCAL_SLOT, type LocalInput, type Update, type WorldCalls } from "../protocol.ts";

export const PLAYER_NAME = "Player";

/** Sounds and bursts that have waited longer than this for the page are dropped. */
const STALE_TICKS = 60;

/** Makes a session's world, which must report to `listeners`. */
export type Opening = (modSet: ModSet, listeners: WorldOptions) => World;

/** A world at its first tick, with the player about to join. */
export function newGame(at?: Arrival): Opening {
  return (modSet, listeners) => {
    const world = World.start(modSet, listeners);
    world.queueInput({ kind: "join", slot: LOCAL_SLOT, name: PLAYER_NAME, at });
    return world;
  };
}

/** One running world, with one player in it. */
export class Session implements WorldCalls {
  /** A swap of code changes it. */
  loaded: LoadedWorld;
  readonly world: World;
  /** Mods' lines again, for the terminal of `modyard dev`. */
  readonly echo: LineBuffer = new LineBuffer();
  readonly #lines = new LineBuffer();
  #frames = new Follower();
  readonly #meter: UsageMeter;
  readonly #pacer = new Pacer((ticks) => this.step(ticks));
  #isRunning = false;
  #isTracing = false;
  #sentTick = 0;
  #waiting: ((update: Update | undefined) => void) | undefined;
  /** The latest only, since a tick can use no more. */
  #controls: LocalInput | undefined;

  /** Physics must be loaded. Throws InputError if a mod's code is refused. */
  constructor(loaded: LoadedWorld, open: Opening = newGame()) {
    const { modSet, warnings } = loaded;
    this.loaded = loaded;
    const lines = this.#lines;
    for (const warning of warnings) {
      lines.add({ kind: "warning", tick: 0, mod: "", text: formatDiagnostic(warning) });
    }
    this.world = open(modSet, {
      ...consoleListeners((line) => {
        lines.add(line);
        this.echo.add(line);
      }),
      onDelivery: ({ tick, source, output, target, input }) => {
        if (!this.#isTracing) return;
        const text = `${`${source} ${output}`.trimEnd()} → ${target} ${input}`;
        lines.add({ kind: "trace", tick, mod: "", text });
      },
    });
    this.#meter = new UsageMeter(this.world, LOCAL_SLOT);
  }

  /** Where the player is. */
  get standing(): Arrival | undefined {
    const player = this.#state.players.inSlot(LOCAL_SLOT);
    return player && { position: player.position, yawRad: player.yawRad };
  }

  end(): void {
    this.setRunning(false);
    this.#waiting?.(undefined);
  }

  /** Ends a session whose world this one continues, so that the page sees no break. */
  takeOver(earlier: Session): void {
    this.#frames = earlier.#frames;
    this.#lines.prepend(earlier.#lines);
    this.echo.prepend(earlier.echo);
    this.#isTracing = earlier.#isTracing;
    this.#controls = earlier.#controls;
    this.#sentTick = earlier.#sentTick;
    this.#waiting = earlier.#waiting;
    this.setRunning(earlier.#isRunning);
    earlier.#waiting = undefined;
    earlier.end();
    this.#sendIfDue();
  }

  setRunning(isRunning: boolean): void {
    this.#isRunning = isRunning;
    this.#pacer.setRunning(isRunning);
  }

  step(ticks: number): void {
    if (this.#controls) this.#queue(this.#controls);
    this.#controls = undefined;
    for (let done = 0; done < ticks; done++) {
      const startedMs = performance.now();
      this.world.step();
      this.#meter.count(performance.now() - startedMs);
    }
    this.#sendIfDue();
  }

  input(input: LocalInput): void {
    if (input.kind === "controls") this.#controls = input;
    else this.#queue(input);
  }

  nextUpdate(): Promise<Update | undefined> {
    return new Promise((resolve) => {
      this.#waiting = resolve;
      this.#sendIfDue();
    });
  }

  usage(): Usage {
    return this.#meter.read();
  }

  hash(): { tick: number; hash: string } {
    return { tick: this.world.tick, hash: this.world.hash() };
  }

  setTracing(isOn: boolean): void {
    this.#isTracing = isOn;
  }

  findEntities(text: string): ReturnType<WorldCalls["findEntities"]> {
    return findEntities(this.#state, text, this.standing?.position ?? [0, 0, 0]);
  }

  fire(target: string, input: string, value: string | null): string {
    return fireAt(this.world, this.world.instanceOf(LOCAL_SLOT), { target, input, value });
  }

  gamemodes(): ReturnType<WorldCalls["gamemodes"]> {
    return listGamemodes(this.world, this.loaded, LOCAL_SLOT);
  }

  setGamemode(id: string | null): string {
    return setGamemode(this.world, id);
  }

  /** Of the shared world, or of the instance that the player is in. */
  get #state(): WorldState {
    return this.world.realmOf(LOCAL_SLOT).state;
  }

  #queue(input: LocalInput): void {
    const player = this.#state.players.inSlot(LOCAL_SLOT)?.entity;
    if (input.kind !== "press-button") this.world.queueInput({ ...input, slot: LOCAL_SLOT });
    else if (player) this.world.queueInput({ ...input, player });
  }

  #sendIfDue(): void {
    const { tick } = this.world;
    if (!this.#waiting || tick === this.#sentTick) return;
    const { frame, self } = this.#frames.take(this.world, LOCAL_SLOT);
    if (tick - this.#sentTick > STALE_TICKS) frame.oneShots = [];
    this.#sentTick = tick;
    this.#waiting({ frame, self, lines: this.#lines.take(tick) });
    this.#waiting = undefined;
  }
}
