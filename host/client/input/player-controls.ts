import { ACTIONS, type Action } from "../../../kernel/players/inputs.ts";
import { wrapAngle } from "../../../kernel/space/angles.ts";
import { clamp } from "../../../kernel/space/clamp.ts";
import type { LocalInput } from "../protocol.ts";
import type { Control, Device } from "./bindings.ts";

const MAX_PITCH_RAD = 1.5;
/** How soon the view catches up with a seat that turns. */
const FOLLOW_S = 0.12;
/** A chase camera trails further, which shows a turn or a slide from the side. */
const CHASE_S = 0.24;
/** After the mouse has been still for so long, a chase at this speed swings back behind. */
const RECENTRE = { afterS: 1.5, fromMs: 3, overS: 0.5 };

export type Axes = readonly [right: number, forward: number];

type Pedals = readonly [throttle: number, brake: number];

export function isAction(control: Control): control is Action {
  return ACTIONS.some((action) => action === control);
}

/** Joins every device into one player's inputs, and sends only what changes. */
export class PlayerControls {
  yawRad = 0;
  pitchRad = 0;
  /** A gamepad's triggers are, unless the seat or the tool has another use for them. */
  areTriggersPedals = false;
  readonly #send: (input: LocalInput) => void;
  readonly #moves = new Map<Device, Axes>();
  /** The keys and buttons that are down. */
  readonly #held = new Map<string, Action>();
  #sent = "";
  #seatYawRad: number | undefined;
  #floorYawRad: number | undefined;
  #yawOwedRad = 0;
  #pitchOwedRad = 0;
  #unturnedS = 0;
  #triggers: Pedals = [0, 0];

  constructor(send: (input: LocalInput) => void) {
    this.#send = send;
  }

  /** For a new world, which has heard nothing yet. */
  reset(yawRad: number): void {
    this.yawRad = yawRad;
    this.#seatYawRad = undefined;
    this.#floorYawRad = undefined;
    this.#yawOwedRad = 0;
    this.#pitchOwedRad = 0;
    this.#sent = "";
  }

  move(device: Device, axes: Axes): void {
    this.#moves.set(device, axes);
    this.flush();
  }

  /** Each from 0 to 1. */
  squeeze(right: number, left: number): void {
    this.#triggers = [right, left];
  }

  /** Sent at the next `flush`, because a mouse may report a thousand times a second. */
  turn(rightRad: number, upRad: number): void {
    if (rightRad !== 0 || upRad !== 0) this.#unturnedS = 0;
    this.yawRad = wrapAngle(this.yawRad - rightRad);
    this.pitchRad = clamp(this.pitchRad + upRad, -MAX_PITCH_RAD, MAX_PITCH_RAD);
  }

  /** `source` names the key or button. An action stays down until all of its sources are up. */
  hold(source: string, action: Action, isDown: boolean): void {
    const wasHeld = this.#isHeld(action);
    if (isDown) this.#held.set(source, action);
    else this.#held.delete(source);
    if (this.#isHeld(action) === wasHeld) return;
    this.flush();
    this.#send({ kind: "action", action, isDown });
  }

  releaseAll(): void {
    for (const [source, action] of this.#held) this.hold(source, action, false);
    this.#moves.clear();
    this.#triggers = [0, 0];
    this.flush();
  }

  /** The view turns with whatever the player stands on. `followSeat` does the turning. */
  followFloor(floorYawRad: number | undefined): void {
    if (floorYawRad !== undefined && this.#floorYawRad !== undefined) {
      this.#yawOwedRad += wrapAngle(floorYawRad - this.#floorYawRad);
    }
    this.#floorYawRad = floorYawRad;
  }

  /**
   * The view swings to face the way that a seat does, and then turns with it. `chaseMs` is the
   * seat's speed, while the camera is chasing it.
   */
  followSeat(seatYawRad: number | undefined, elapsedS: number, chaseMs?: number): void {
    if (seatYawRad !== undefined) {
      this.#yawOwedRad += wrapAngle(
        seatYawRad - (this.#seatYawRad ?? this.yawRad + this.#yawOwedRad),
      );
    }
    // They were looking down at the seat as they took it.
    if (seatYawRad !== undefined && this.#seatYawRad === undefined)
      this.#pitchOwedRad = -this.pitchRad;
    this.#seatYawRad = seatYawRad;
    const raisedRad =
      this.#pitchOwedRad *
      (Math.abs(this.#pitchOwedRad) < 1e-4 ? 1 : 1 - Math.exp(-elapsedS / FOLLOW_S));
    this.#pitchOwedRad -= raisedRad;
    this.pitchRad = clamp(this.pitchRad + raisedRad, -MAX_PITCH_RAD, MAX_PITCH_RAD);
    this.#unturnedS += elapsedS;
    if (seatYawRad !== undefined && (chaseMs ?? 0) > RECENTRE.fromMs)
      this.#recentre(seatYawRad, elapsedS);
    const lagS = chaseMs === undefined ? FOLLOW_S : CHASE_S;
    const isSettled = Math.abs(this.#yawOwedRad) < 1e-4;
    const paidRad = this.#yawOwedRad * (isSettled ? 1 : 1 - Math.exp(-elapsedS / lagS));
    this.#yawOwedRad -= paidRad;
    this.yawRad = wrapAngle(this.yawRad + paidRad);
  }

  flush(): void {
    const along = (axis: number): number =>
      clamp(
        [...this.#moves.values()].reduce((sum, axes) => sum + axes[axis], 0),
        -1,
        1,
      );
    const { yawRad, pitchRad } = this;
    const input: LocalInput = { kind: "controls", move: [along(0), along(1)], yawRad, pitchRad };
    const [throttle, brake] = this.#triggers;
    if (this.areTriggersPedals && throttle + brake > 0) input.pedals = [throttle, brake];
    const text = JSON.stringify(input);
    if (text !== this.#sent) this.#send(input);
    this.#sent = text;
  }

  #recentre(seatYawRad: number, elapsedS: number): void {
    if (this.#unturnedS < RECENTRE.afterS) return;
    const share = 1 - Math.exp(-elapsedS / RECENTRE.overS);
    this.#yawOwedRad += share * wrapAngle(seatYawRad - this.yawRad - this.#yawOwedRad);
    this.pitchRad *= 1 - share;
  }

  #isHeld(action: Action): boolean {
    return [...this.#held.values()].includes(action);
  }
}
