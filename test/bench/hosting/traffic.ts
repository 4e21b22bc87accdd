// A room in which 32 guests drive hatchbacks round twelve blocks of the town, about 34 m apart.
// They are real guests on links of 40 ± 15 ms, in this process and on virtual time. So the server's
// figures take in decoding, refereeing and encoding, but not its sockets' system calls.
import assert from "node:assert/strict";
import { openWorld } from "../../../host/disk/open-world.ts";
import { Guest } from "../../../host/net/guest.ts";
import { World } from "../../../host/runtime/world.ts";
import { Room } from "../../../host/server/room.ts";
import { loadPhysics } from "../../../kernel/physics/engine/load.ts";
import { sit } from "../../../kernel/players/seats.ts";
import { rotationOf, wrapAngle, yawOf } from "../../../kernel/space/angles.ts";
import { add, lengthOf, rotate, scale, subtract } from "../../../kernel/space/pose.ts";
import { SlowNetwork } from "../../host/net/slow-network.ts";
import { millisecondsOf } from "../measure.ts";

export const GUESTS = 32;
/** Junctions, clockwise from the north-west. */
const CORNERS = [
  [-290, 0, 35],
  [58, 0, 35],
  [58, 0, 231],
  [-290, 0, 231],
];
const SIDES = CORNERS.map((from, index) => {
  const way = subtract(CORNERS[(index + 1) % CORNERS.length], from);
  return { from, lengthM: lengthOf(way), heading: scale(way, 1 / lengthOf(way)) };
});
const LAP_M = SIDES.reduce((sum, { lengthM }) => sum + lengthM, 0);
const [TOP_MS, CORNER_MS] = [13, 5];
const LEAST_GAP_M = 10;
const GLANCE_TICKS = 3;
/** Of a WebSocket frame from the server, at most. */
const FRAMING_BYTES = 4;

function onCircuit(alongM: number) {
  let leftM = alongM % LAP_M;
  for (const { from, lengthM, heading } of SIDES) {
    if (leftM < lengthM) {
      return { position: add(from, scale(heading, leftM)), heading, toCornerM: lengthM - leftM };
    }
    leftM -= lengthM;
  }
}

const clamp = (value: number, min = 0) => Math.min(1, Math.max(min, value));

class Driver {
  /** How far round it has come, over all laps. */
  alongM: number;
  /** From the server, with their framing. */
  receivedBytes = 0;
  readonly car: number;
  readonly guest: Guest;
  readonly #world: World;

  constructor(traffic: Traffic, index: number, predicts: boolean) {
    const { room, network } = traffic;
    this.#world = room.world;
    this.alongM = 10 + (index * LAP_M) / GUESTS;
    const { position, heading } = onCircuit(this.alongM);
    const transform = { position, rotation: rotationOf(yawOf(heading)) };
    const placement = { instanceId: `bench#${index}`, components: { transform } };
    this.car = room.world.editor.place("ncl:vehicle/hatch", placement);

    const [near, far] = network.connect();
    room.connect(far, `address ${index}`);
    const [hear, send] = [far.onMessage, far.send.bind(far)];
    far.onMessage = (bytes) => traffic.time("hearing", () => hear(bytes));
    far.send = (bytes) => {
      this.receivedBytes += bytes.length + FRAMING_BYTES;
      send(bytes);
    };
    const name = `Driver ${index}`;
    const hello = {
      secret: room.door.invite,
      lock: room.stage.lockHash,
      token: `token of ${name}`,
      name,
    };
    this.guest = new Guest({
      link: near,
      modSet: room.world.modSet,
      hello,
      predicts,
      clock: false,
    });
  }

  get player() {
    return this.#world.state.players.inSlot(this.guest.welcome.slot);
  }

  /** It judges by the server's car, so that its reactions are as late as a person's. */
  glance(ahead: Driver) {
    const { pose, velocity } = this.#world.state.physics.part(this.car);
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
  readonly room: Room;
  readonly network = new SlowNetwork({ delayMs: 40, jitterMs: 15 });
  readonly drivers: Driver[];
  #spent = {};

  /** So many of the guests predict and own their cars. The server drives the rest from their controls. */
  static async start(predicting: number) {
    await loadPhysics();
    const traffic = new Traffic(await openWorld("town", { cwd: process.cwd() }), predicting);
    traffic.#seatDrivers();
    return traffic;
  }

  constructor(loaded, predicting: number) {
    const open = (modSet, listeners) => World.start(modSet, { ...listeners, clock: false });
    this.room = new Room({ loaded, open });
    this.drivers = Array.from(
      { length: GUESTS },
      (_, index) => new Driver(this, index, index < predicting),
    );
    this.#timeMethod("simulation", this.room.world, "step");
    this.#timeMethod("replication", this.room.stage.replicator, "afterTick");
  }

  time(name: string, action: () => unknown) {
    const spentMs = millisecondsOf(action);
    this.#spent[name] += spentMs;
  }

  /** Gives the milliseconds that the server spent. `whole` takes in the other two. */
  tick(isDriving = true) {
    const spent = { hearing: 0, ticking: 0, simulation: 0, replication: 0 };
    const { drivers, room } = this;
    this.#spent = spent;
    for (const [index, driver] of drivers.entries()) {
      const isDue = (room.world.tick + index) % GLANCE_TICKS === 0;
      if (isDriving && isDue) driver.glance(drivers[(index + 1) % GUESTS]);
      driver.guest.step();
    }
    this.network.advance();
    this.time("ticking", () => room.tick());
    return { ...spent, whole: spent.hearing + spent.ticking };
  }

  /** Throws unless all are still here, in step and driving. Gives how far each has come. */
  check(): number[] {
    const { world, stage } = this.room;
    for (const { guest, player, car } of this.drivers) {
      assert.equal(guest.closing, undefined);
      assert.equal(player.seat?.entity, car);
      assert.equal(stage.replicator.statusOf(player.slot).resyncs, 0);
    }
    assert.deepEqual(
      world.mods().flatMap(({ faults }) => faults),
      [],
    );
    return this.drivers.map(({ alongM }) => alongM);
  }

  #timeMethod(name: string, owner, method: string) {
    const original = owner[method].bind(owner);
    owner[method] = () => this.time(name, original);
  }

  #seatDrivers() {
    const { state } = this.room.world;
    for (let tick = 0; tick < 60; tick++) this.tick(false);
    for (const { player, car } of this.drivers) {
      player.position = add(state.physics.part(car).pose.position, [0, 0.1, 0]);
      sit(state, player, car, 0);
    }
    for (let tick = 0; tick < 60; tick++) this.tick(false);
  }
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}
