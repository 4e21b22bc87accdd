import type { Realm } from "../../host/runtime/realm.ts";
import type { World } from "../../host/runtime/world.ts";
import { ACTIONS, type Action, type PlayerInput } from "../../kernel/players/inputs.ts";
import { eyeOf, type Player } from "../../kernel/players/player.ts";
import { type PlayerReport, playerView } from "../../kernel/players/views.ts";
import { atan2, yawOf } from "../../kernel/space/angles.ts";
import { poseOf } from "../../kernel/space/entity-pose.ts";
import { levelLength, subtract, type Vec3 } from "../../kernel/space/pose.ts";
import { type Common, RealmAccess } from "./realm-access.ts";
import type { Scenario, TestPlayer, WorldAccess } from "./types.ts";

type Controls = Omit<Extract<PlayerInput, { kind: "controls" }>, "kind" | "slot">;
type Stepper = Pick<Scenario, "step">;

const ARRIVED_M = 0.3;
const DEFAULT_WALK_TICKS = 3600;

export function pointOf(point: readonly number[]): Vec3 {
  if (point.length === 3 && point.every(Number.isFinite)) return [point[0], point[1], point[2]];
  throw new RangeError(`A point is three numbers, [x, y, z], not [${point.join(", ")}].`);
}

/** Sends the inputs that a keyboard would, and nothing else. */
export class ScriptedPlayer implements TestPlayer {
  readonly entity: number;
  readonly world: WorldAccess;
  readonly #world: World;
  readonly #scenario: Stepper;
  readonly #subject: string;
  #controls: Controls;
  #faced: Player["faced"];

  constructor(world: World, scenario: Stepper, common: Common, player: Player) {
    this.entity = player.entity;
    this.#world = world;
    this.#scenario = scenario;
    this.#subject = common.subject;
    this.world = new RealmAccess(() => this.#realm, common);
    this.#controls = { move: player.move, yawRad: player.yawRad, pitchRad: player.pitchRad };
  }

  /** Undefined once they have left. */
  get realm(): Realm | undefined {
    return this.#world.realms.find(({ state }) => state.players.isPlayer(this.entity));
  }

  get isInInstance(): boolean {
    return this.#realm !== this.#world.shared;
  }

  get position(): number[] {
    return [...this.#player.position];
  }

  get velocity(): number[] {
    return [...this.#view.velocity];
  }

  get isGrounded(): boolean {
    return this.#view.grounded;
  }

  get seat(): number | undefined {
    return this.#player.seat?.entity;
  }

  get holding(): number | undefined {
    return this.#player.tool?.entity;
  }

  get health(): number {
    return this.#view.healthFraction;
  }

  get team(): string | undefined {
    return this.#view.team?.name;
  }

  get prompt(): string | undefined {
    return this.#view.prompt;
  }

  move(right: number, forward: number): void {
    if (!(Math.abs(right) <= 1 && Math.abs(forward) <= 1)) {
      throw new RangeError(`Right and forward are each from -1 to 1, not ${right} and ${forward}.`);
    }
    this.#steer({ move: [right, forward], pedals: undefined });
  }

  drive({ steer = 0, throttle = 0, brake = 0 }: Parameters<TestPlayer["drive"]>[0]): void {
    if (!(Math.abs(steer) <= 1 && [throttle, brake].every((pedal) => pedal >= 0 && pedal <= 1))) {
      throw new RangeError(
        `Steering is from -1 to 1 and pedals from 0 to 1, not ${steer}, ${throttle} and ${brake}.`,
      );
    }
    this.#steer({ move: [steer, throttle - brake], pedals: [throttle, brake] });
  }

  look(yawRad: number, pitchRad = 0): void {
    if (!Number.isFinite(yawRad + pitchRad)) {
      throw new RangeError(`Yaw and pitch are angles in radians, not ${yawRad} and ${pitchRad}.`);
    }
    this.#steer({ yawRad, pitchRad });
  }

  lookAt(target: number | number[]): void {
    const way = subtract(this.#pointAt(target), eyeOf(this.#player));
    this.look(yawOf(way), atan2(way[1], levelLength(way)));
  }

  walkTo(point: number[], maxTicks = DEFAULT_WALK_TICKS): void {
    const goal = pointOf(point);
    for (let done = 0; ; done++) {
      const way = subtract(goal, this.#player.position);
      if (levelLength(way) <= ARRIVED_M) break;
      if (!(done < maxTicks)) {
        const at = this.position.map((m) => m.toFixed(2)).join(", ");
        throw new Error(`${this.#player.name} is still at [${at}] after ${done} ticks.`);
      }
      this.#steer({ move: [0, 1], pedals: undefined, yawRad: yawOf(way) });
      this.#scenario.step();
    }
    this.move(0, 0);
  }

  hold(action: Action): void {
    this.#send(action, true);
  }

  release(action: Action): void {
    this.#send(action, false);
  }

  press(action: Action): void {
    this.hold(action);
    this.release(action);
  }

  pressButton(id: string, mod: string = this.#subject): void {
    this.#world.queueInput({ kind: "press-button", player: this.#player.entity, mod, id });
  }

  widgets(mod: string = this.#subject): ReturnType<TestPlayer["widgets"]> {
    const panels = this.#realm.state.stage.panelsFor(this.#player.entity);
    return panels.find((panel) => panel.mod === mod)?.widgets ?? [];
  }

  takePart(isOn: boolean): void {
    this.#world.queueInput({ kind: "take-part", slot: this.#player.slot, isOn });
  }

  respawn(): void {
    this.#world.queueInput({ kind: "respawn", slot: this.#player.slot });
  }

  leave(): void {
    this.#world.queueInput({ kind: "leave", slot: this.#player.slot });
  }

  get #realm(): Realm {
    const { realm } = this;
    if (!realm) throw new Error("That player has left.");
    return realm;
  }

  get #player(): Player {
    return this.#realm.state.players.of(this.entity) as Player;
  }

  get #view(): PlayerReport {
    return playerView(this.#realm.state, this.#player);
  }

  #pointAt(target: number | number[]): Vec3 {
    if (Array.isArray(target)) return pointOf(target);
    const { state } = this.#realm;
    const point = state.physics.part(target)?.centre ?? poseOf(state, target)?.position;
    if (!point) throw new RangeError(`There is no entity ${target} to look at.`);
    return point;
  }

  #steer(change: Partial<Controls>): void {
    const { faced } = this.#player;
    if (faced && faced.count !== this.#faced?.count) this.#controls.yawRad = faced.yawRad;
    this.#faced = faced;
    this.#controls = { ...this.#controls, ...change };
    this.#world.queueInput({ kind: "controls", slot: this.#player.slot, ...this.#controls });
  }

  #send(action: Action, isDown: boolean): void {
    if (!ACTIONS.includes(action)) {
      throw new RangeError(`There is no action "${action}". The actions: ${ACTIONS.join(", ")}.`);
    }
    this.#world.queueInput({ kind: "action", slot: this.#player.slot, action, isDown });
  }
}
