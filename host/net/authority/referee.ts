import type { World } from "../../runtime/world.ts";
import { guestByGuest, type OnGuestFailure } from "../guest-by-guest.ts";
import type { Claim, Ruling, Steps } from "./exchange.ts";
import { Lane } from "./lane.ts";

/**
 * The server's half of hybrid authority. It plays each guest's controls into a world, grants them
 * their bodies, and believes their reports as far as the world's own run bears them out. It changes
 * the world only by inputs, and keeps time by its ticks alone.
 */
export class Referee {
  readonly #world: World;
  readonly #send: (slot: number, ruling: Ruling) => void;
  readonly #onFailure: OnGuestFailure | undefined;
  readonly #lanes = new Map<number, Lane>();

  /** `send` is called only during `tick`. */
  constructor(
    world: World,
    send: (slot: number, ruling: Ruling) => void,
    onFailure?: OnGuestFailure,
  ) {
    this.#world = world;
    this.#send = send;
    this.#onFailure = onFailure;
  }

  /** False if they do not follow on from that guest's last, which no honest guest's fail to. */
  steps(slot: number, steps: Steps): boolean {
    return this.#laneOf(slot).queue.add(steps);
  }

  /** It is answered at the next tick, unless another takes its place first. */
  claim(slot: number, claim: Claim): void {
    this.#laneOf(slot).claim = claim;
  }

  /** Their connection has ended. The server takes their body back, and lets go of their controls. */
  leave(slot: number): void {
    this.#lanes.get(slot)?.letGo();
    this.#lanes.delete(slot);
  }

  /** How far the world's ticks are past the numbers of that guest's steps, while those are coming. */
  leadOf(slot: number): number | undefined {
    return this.#lanes.get(slot)?.leadTicks;
  }

  /** Once before each of the world's steps. */
  tick(): void {
    guestByGuest(this.#lanes, this.#onFailure, (lane) => lane.tick());
  }

  #laneOf(slot: number): Lane {
    const lane =
      this.#lanes.get(slot) ?? new Lane(this.#world, slot, (ruling) => this.#send(slot, ruling));
    this.#lanes.set(slot, lane);
    return lane;
  }
}
