import { RandomStream } from "../../../kernel/mod/random-stream.ts";
import { type Action, MOD_ACTIONS } from "../../../kernel/players/inputs.ts";
import { eyeOf, type Player } from "../../../kernel/players/player.ts";
import { atan2, yawOf } from "../../../kernel/space/angles.ts";
import { levelLength, subtract, type Vec3 } from "../../../kernel/space/pose.ts";
import type { WorldState } from "../../../kernel/state/world-state.ts";
import { type Act, wait } from "./act.ts";
import type { Scene } from "./scene.ts";

const TICKS_TO_ARRIVE = 2;
const TICKS_PER_PRESS = 6;
const TICKS_PER_WHIM = 15;
const MAX_RUN_TICKS = 480;
const ARRIVED_M = 0.7;
const STICK = [-1, -0.4, 0, 0, 0.4, 1];

export function levelDistanceM(a: Vec3, b: Vec3): number {
  return levelLength(subtract(a, b));
}

/** One scripted player. Its whims depend on its slot alone. */
export class Tester {
  readonly #scene: Scene;
  readonly #slot: number;
  readonly #random: RandomStream;

  constructor(scene: Scene, slot: number) {
    this.#scene = scene;
    this.#slot = slot;
    this.#random = RandomStream.named("audit", String(slot));
  }

  /** Of the shared world, or of the instance that they are in. */
  get state(): WorldState {
    return this.#scene.world.realmOf(this.#slot).state;
  }

  /** Only between `join` and `leave`. */
  get player(): Player {
    return this.state.players.inSlot(this.#slot) as Player;
  }

  *join(position?: Vec3): Act {
    const slot = this.#slot;
    const at = position && { at: { position } };
    this.#scene.world.queueInput({ kind: "join", slot, name: `Tester ${slot + 1}`, ...at });
    yield* wait(TICKS_TO_ARRIVE);
    // A gamemode may send newcomers to a spawn point of its own.
    if (position && this.state.game) yield* this.#runTo(position);
  }

  *leave(): Act {
    this.#scene.world.queueInput({ kind: "leave", slot: this.#slot });
    yield;
  }

  steer(right: number, forward: number, yawRad: number, pitchRad = 0): void {
    const move = [right, forward] as const;
    this.#scene.world.queueInput({ kind: "controls", slot: this.#slot, move, yawRad, pitchRad });
  }

  face(point: Vec3, forward = 0): void {
    const eye = eyeOf(this.player);
    const way = subtract(point, eye);
    this.steer(0, forward, yawOf(way), atan2(way[1], levelDistanceM(point, eye)));
  }

  hold(action: Action, isDown: boolean): void {
    this.#scene.world.queueInput({ kind: "action", slot: this.#slot, action, isDown });
  }

  *press(action: Action): Act {
    this.hold(action, true);
    yield* wait(TICKS_PER_PRESS);
    this.hold(action, false);
    yield;
  }

  /** Each action that a mod can hear, and each button that the audited mod is showing them. */
  *pressEverything(): Act {
    for (const action of MOD_ACTIONS) yield* this.press(action);
    for (const id of this.#buttons()) {
      this.#pressButton(id);
      yield* wait(2);
    }
  }

  /** Seeded input, with every action released at the end. */
  *fidget(ticks: number): Act {
    for (let done = 0; done < ticks; done += TICKS_PER_WHIM) {
      const yawRad = this.player.yawRad + 2 * this.#random.nextFraction() - 1;
      this.steer(this.#pick(STICK), this.#pick(STICK), yawRad, this.#random.nextFraction() - 0.6);
      this.hold(this.#pick(MOD_ACTIONS), this.#pick([true, false]));
      const button = this.#pick([undefined, undefined, this.#pick(this.#buttons())]);
      if (button !== undefined) this.#pressButton(button);
      yield* wait(TICKS_PER_WHIM);
    }
    for (const action of MOD_ACTIONS) this.hold(action, false);
    this.steer(0, 0, this.player.yawRad);
  }

  *#runTo(point: Vec3): Act {
    yield* wait(TICKS_TO_ARRIVE);
    this.hold("sprint", true);
    for (let done = 0; done < MAX_RUN_TICKS; done += TICKS_PER_PRESS) {
      if (levelDistanceM(this.player.position, point) < ARRIVED_M) break;
      this.face(point, 1);
      yield* wait(TICKS_PER_PRESS);
    }
    this.hold("sprint", false);
    this.face(point);
  }

  #buttons(): string[] {
    const panels = this.state.stage.panelsFor(this.player.entity);
    const widgets = panels.find(({ mod }) => mod === this.#scene.subject)?.widgets ?? [];
    return widgets.flatMap((widget) => (widget.kind === "button" ? widget.id : []));
  }

  #pressButton(id: string): void {
    const { world, subject } = this.#scene;
    world.queueInput({ kind: "press-button", player: this.player.entity, mod: subject, id });
  }

  #pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#random.nextFraction() * items.length)];
  }
}
