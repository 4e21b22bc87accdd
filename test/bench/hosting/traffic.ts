// Real guests who drive round the circuit, on links of 40 ± 15 ms, in this process and on virtual time.
import assert from "node:assert/strict";
import { Guest } from "../../../host/net/guest.ts";
import { SlowNetwork } from "../../host/net/slow-network.ts";
import { CircuitDriver, GLANCE_TICKS } from "../scenes/circuit.ts";
import { GUESTS, nameOf, SEATING_TICK, startOf, type TownServer } from "./town-server.ts";

const SETTING_OFF_TICK = SEATING_TICK + 60;

class Driver extends CircuitDriver {
  readonly guest: Guest;

  constructor(server: TownServer, index: number, link, predicts: boolean) {
    const { door, stage, world } = server.room;
    // It judges by the server's car, so that its reactions are as late as a person's.
    super(world, server.cars[index], startOf(index));
    const name = nameOf(index);
    const hello = { secret: door.invite, lock: stage.lockHash, token: `token of ${name}`, name };
    this.guest = new Guest({ link, modSet: world.modSet, hello, predicts, clock: false });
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
      if (isDue) driver.guest.input(driver.glance(drivers[(index + 1) % GUESTS]));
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
