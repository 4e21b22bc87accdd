import type { World } from "../../../host/runtime/world.ts";
import { yawOf } from "../../../kernel/space/angles.ts";
import { add, subtract } from "../../../kernel/space/pose.ts";
import { apart } from "../../fixtures/town-driver.ts";

/** Long enough for the runner to notice that they are outside the ring. */
const NOTICE_TICKS = 60;
const PACE = [0, 0, 3];

/** Walks into a mission's ring, paces beside it until the mission runs out of time, and begins again. */
export class MissionPlayer {
  readonly #world: World;
  readonly #slot: number;
  readonly #script: Generator;

  constructor(world: World, slot: number, ring: number[]) {
    this.#world = world;
    this.#slot = slot;
    this.#script = this.#play(ring);
    world.queueInput({
      kind: "join",
      slot,
      name: `Player ${slot}`,
      at: { position: add(ring, PACE) },
    });
  }

  get isPlaying(): boolean {
    const { sessions } = this.#world.realmOf(this.#slot).state;
    return sessions.running.some(({ ticket }) =>
      ticket.party.some(({ slot }) => slot === this.#slot),
    );
  }

  /** Call it before each tick after the first. */
  act(): void {
    this.#script.next();
  }

  *#play(ring: number[]) {
    const [near, far] = [add(ring, PACE), add(add(ring, PACE), PACE)];
    for (;;) {
      for (let tick = 0; tick < NOTICE_TICKS; tick++) yield;
      yield* this.#walkTo(ring);
      while (!this.isPlaying) yield;
      while (this.isPlaying) {
        yield* this.#walkTo(far);
        yield* this.#walkTo(near);
      }
    }
  }

  *#walkTo(goal: number[]) {
    const slot = this.#slot;
    const steer = (forward: number, yawRad: number) =>
      this.#world.queueInput({ kind: "controls", slot, move: [0, forward], yawRad, pitchRad: 0 });
    for (;;) {
      const { position } = this.#world.realmOf(slot).state.players.inSlot(slot);
      if (apart(position, goal) < 0.3) break;
      steer(1, yawOf(subtract(goal, position)));
      yield;
    }
    steer(0, 0);
  }
}
