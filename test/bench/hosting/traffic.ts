// Real guests who drive round the circuit, on links of 40 ± 15 ms, in this process and on virtual time.
import assert from "node:assert/strict";
import { Guest } from "../../../host/net/guest.ts";
import { wrapAngle, yawOf } from "../../../kernel/space/angles.ts";
import { lengthOf, rotate, subtract } from "../../../kernel/space/pose.ts";
import { SlowNetwork } from "../../host/net/slow-network.ts";
import { LAP_M, onCircuit } from "./circuit.ts";
import { GUESTS, nameOf, SEATING_TICK, startOf, type TownServer } from "./town-server.ts";

const [TOP_MS, CORNER_MS] = [13, 5];
const LEAST_GAP_M = 10;
const GLANCE_TICKS = 3;
const SETTING_OFF_TICK = SEATING_TICK + 60;

const clamp = (value: number, min = 0) => Math.min(1, Math.max(min, value));

class Driver {
  /** How far round it has come, over all laps. */
  alongM: number;
  readonly guest: Guest;
  readonly #server: TownServer;
  readonly #index: number;

  constructor(server: TownServer, index: number, link, predicts: boolean) {
    const { door, stage, world } = server.room;
    const name = nameOf(index);
    const hello = { secret: door.invite, lock: stage.lockHash, token: `token of ${name}`, name };
    this.guest = new Guest({ link, modSet: world.modSet, hello, predicts, clock: false });
    this.alongM = startOf(index);
    this.#server = server;
    this.#index = index;
  }

  /** It judges by the server's car, so that its reactions are as late as a person's. */
  glance(ahead: Driver) {
    const { pose, velocity } = this.#server.room.world.state.physics.part(
      this.#server.cars[this.#index],
    );
    const awayM = (alongM: number) => lengthOf(subtract(onCircuit(alongM).position, pose.position));
    while (
      awayM(this.alongM + 0.5) < awayM(this.alongM) ||
      awayM(this.alongM + 6) < awayM(this.alongM)
    ) {
      this.alongM += 0.5;
    }
    const speedMs = lengthOf(velocity);
    const aim = subtract(onCircuit(this.alongM + 6 + 0.6 * speedMs).position, pose.position);
    const yawRad = yawOf(rotate(pose.rotation, [0, 0, -1]));
    const offRad = wrapAngle(yawOf(aim) - yawRad);
    const brakingM = Math.max(0, onCircuit(this.alongM).toCornerM - 14);
    const gapM = (((ahead.alongM - this.alongM) % LAP_M) + LAP_M) % LAP_M;
    const wantedMs = Math.min(
      Math.abs(offRad) > 0.15 ? CORNER_MS : TOP_MS,
      Math.sqrt(CORNER_MS ** 2 + 6 * brakingM),
      Math.max(0, gapM - LEAST_GAP_M) / 1.2,
    );
    const pedals = [
      clamp((wantedMs - speedMs) / 3),
      speedMs > 1 ? clamp((speedMs - wantedMs - 0.5) / 2) : 0,
    ];
    const move = [clamp(-1.6 * offRad, -1), 0];
    this.guest.input({ kind: "controls", move, pedals, yawRad, pitchRad: 0 });
  }
}

export class Traffic {
  readonly drivers: Driver[];
  readonly #server: TownServer;
  readonly #network = new SlowNetwork({ delayMs: 40, jitterMs: 15 });
  readonly #arrived = [];

  /** So many of the guests predict and own their cars. The server drives the rest from their controls. */
  constructor(server: TownServer, predicting: number) {
    this.#server = server;
    this.drivers = Array.from({ length: GUESTS }, (_, index) => {
      const [near, far] = this.#network.connect();
      server.connect(index, (bytes) => far.send(bytes));
      far.onMessage = (bytes) => this.#arrived.push([index, bytes]);
      return new Driver(server, index, near, index < predicting);
    });
  }

  /** Steps the guests, and gives what reaches the server before its next tick. */
  step() {
    const { drivers } = this;
    const { tick } = this.#server.room.world;
    for (const [index, driver] of drivers.entries()) {
      const isDue = tick >= SETTING_OFF_TICK && (tick + index) % GLANCE_TICKS === 0;
      if (isDue) driver.glance(drivers[(index + 1) % GUESTS]);
      driver.guest.step();
    }
    this.#network.advance();
    return this.#arrived.splice(0);
  }

  /** Throws unless all are still here, in step and at the wheel. Gives how far each has come. */
  check(): number[] {
    const { world, stage } = this.#server.room;
    for (const [index, { guest }] of this.drivers.entries()) {
      const { slot, seat } = this.#server.playerOf(index);
      assert.equal(guest.closing, undefined);
      assert.equal(seat?.entity, this.#server.cars[index]);
      assert.equal(stage.replicator.statusOf(slot).resyncs, 0);
    }
    assert.deepEqual(
      world.mods().flatMap(({ faults }) => faults),
      [],
    );
    return this.drivers.map(({ alongM }) => alongM);
  }
}
