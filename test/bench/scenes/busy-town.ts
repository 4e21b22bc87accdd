// The town with all its official mods, in steady rain, and a script that keeps it busy for as long as it runs.
//
// Players drive hatchbacks round the circuit. Props, and any cars without a driver, are shoved to and fro
// three times a second. Sheds burn, and one that has burnt out is replaced. The Metro keeps its timetable.
// Two more players are on the street race and the delivery. Both missions lease the same street, so the
// second is in a private instance, which is a second kernel and a second physics world in each tick.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { World } from "../../../host/runtime/world.ts";
import { sit } from "../../../kernel/players/seats.ts";
import { dot, lengthOf, scale, subtract } from "../../../kernel/space/pose.ts";
import { townMods } from "../../fixtures/living-world.ts";
import { RINGS } from "../../fixtures/town-missions.ts";
import { millisecondsOf } from "../measure.ts";
import { CircuitDriver, GLANCE_TICKS, LAP_M, placeOnCircuit } from "./circuit.ts";
import { Kerbside } from "./kerbside.ts";
import { MissionPlayer } from "./mission-player.ts";

export const BUSY = { cars: 50, drivers: 50, props: 100, fires: 20, owners: 1 };

const PROPS = ["ncl:prop/crate", "ncl:prop/cone", "ncl:prop/crate", "ncl:prop/bin-green"];
/** The length of street that each takes. */
const ROOM_M = { car: 7, prop: 2, fire: 15 };
const SHOVE_TICKS = 20;
const SHOVE_MS = { car: 2, prop: 1 };
const STOKE_TICKS = 60;
/** The Metro sets off eight seconds later, which is about as long as the rest takes to get going. */
const ARRIVAL_TICK = 600;
const SEATING_TICKS = 60;
const LONGEST_WAIT_S = 60;

const ownerAt = (index: number) => `crowd_${index}`;

/** The town, and so many mods that have no code and own what the script places. */
export async function busyTownMods(owners = 1) {
  const folder = mkdtempSync(join(tmpdir(), "modyard-bench-"));
  const extraMods = Array.from({ length: owners }, (_, index) => {
    const id = ownerAt(index);
    const about = { title: id, authors: ["Modyard"], license: "MIT", version: "1.0.0" };
    const manifest = { format: 1, kind: "mod", id, ...about, engine: "*", role: "always" };
    mkdirSync(join(folder, id));
    writeFileSync(join(folder, id, "mod.json"), JSON.stringify(manifest));
    return join(folder, id);
  });
  try {
    return await townMods({ extraMods, settings: { weather: { start: "rain", changes: false } } });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export class BusyTown {
  readonly world: World;
  readonly #size: typeof BUSY;
  readonly #drivers: CircuitDriver[];
  readonly #missionPlayers: MissionPlayer[];
  readonly #idleCars;
  readonly #props;
  readonly #fires;

  constructor(modSet, size = BUSY) {
    const world = World.start(modSet);
    while (world.tick < ARRIVAL_TICK) world.step();
    const kerbside = new Kerbside(world);
    const each = (count: number, make) =>
      Array.from({ length: count }, (_, index) => make(ownerAt(index % size.owners), index));
    this.world = world;
    this.#size = size;
    this.#drivers = each(size.drivers, (owner, slot) => {
      const alongM = 10 + (slot * LAP_M) / size.drivers;
      world.queueInput({ kind: "join", slot, name: `Driver ${slot}` });
      return new CircuitDriver(world, placeOnCircuit(world, alongM, owner), alongM);
    });
    this.#missionPlayers = [RINGS.race, RINGS.delivery].map(
      (ring, index) => new MissionPlayer(world, size.drivers + index, ring),
    );
    this.#props = each(size.props, (owner, index) =>
      this.#place(PROPS[index % PROPS.length], { owner, ...kerbside.take(ROOM_M.prop) }),
    );
    this.#idleCars = each(size.cars - size.drivers, (owner) =>
      this.#place("ncl:vehicle/hatch", { owner, ...kerbside.take(ROOM_M.car) }),
    );
    this.#fires = each(size.fires, (owner) =>
      this.#place("ncl:prop/shed", { owner, ...kerbside.take(ROOM_M.fire) }),
    );
    for (let tick = 0; tick < SEATING_TICKS; tick++) world.step();
    for (const [slot, { car }] of this.#drivers.entries()) {
      sit(world.state, world.state.players.inSlot(slot), car, 0);
    }
  }

  /** What the script does before a tick. It is the players' work, so it is not timed. */
  direct(): void {
    const { world } = this;
    const isTurn = (index: number, ticks: number) => (world.tick + index) % ticks === 0;
    for (const [slot, driver] of this.#drivers.entries()) {
      const ahead = this.#drivers[(slot + 1) % this.#drivers.length];
      if (isTurn(slot, GLANCE_TICKS)) world.queueInput({ ...driver.glance(ahead), slot });
    }
    for (const player of this.#missionPlayers) player.act();
    for (const [index, car] of this.#idleCars.entries()) {
      if (isTurn(index, SHOVE_TICKS)) this.#shove(car, SHOVE_MS.car);
    }
    for (const [index, prop] of this.#props.entries()) {
      if (isTurn(index, SHOVE_TICKS)) this.#shove(prop, SHOVE_MS.prop);
    }
    for (const index of this.#fires.keys()) if (isTurn(index, STOKE_TICKS)) this.#stoke(index);
  }

  run(ticks: number): void {
    for (let tick = 0; tick < ticks; tick++) {
      this.direct();
      this.world.step();
    }
  }

  /** Each tick's milliseconds. */
  time(ticks: number): number[] {
    return Array.from({ length: ticks }, () => {
      this.direct();
      return millisecondsOf(() => this.world.step());
    });
  }

  /** What is going on in the world itself. It throws if a mod has faulted. */
  census() {
    const { editor, state } = this.world;
    const isAwake = (entity: number) => state.physics.part(entity)?.isAwake;
    const isMoving = (entity: number) => lengthOf(state.physics.part(entity).velocity) > 1;
    const isRunning = (car: number) => isAwake(car) && editor.get(car, "vehicles:running");
    const isDriven = ({ car }) => state.players.controllerOf(car) && isMoving(car);
    const cars = [
      ...this.#drivers.map(({ car }) => car),
      ...this.#idleCars.map(({ entity }) => entity),
    ];
    assert.deepEqual(
      this.world.mods().flatMap(({ faults }) => faults),
      [],
    );
    return {
      cars: cars.filter(isRunning).length,
      drivers: this.#drivers.filter(isDriven).length,
      props: this.#props.filter(({ entity }) => isAwake(entity)).length,
      fires: this.#fires.filter(({ entity }) => editor.get(entity, "combustible")?.isAlight).length,
      missions: this.#missionPlayers.filter(({ isPlaying }) => isPlaying).length,
      isTrainMoving: editor.entitiesWith("rail_vehicle").some(isMoving),
      isRaining: editor.sample("rain", 0, 0) > 0,
    };
  }

  /** Throws unless everything is going on at once. */
  check(): void {
    assert.deepEqual(this.census(), this.#fullCensus);
  }

  /** Runs until it is. */
  settle(): void {
    this.#runUntil(() => isDeepStrictEqual(this.census(), this.#fullCensus));
  }

  awaitMissions(): void {
    this.#runUntil(() => this.census().missions === 2);
  }

  #runUntil(isDone: () => boolean): void {
    for (let waitedS = 0; !isDone(); waitedS++) {
      assert(waitedS < LONGEST_WAIT_S, `The town is not busy: ${JSON.stringify(this.census())}`);
      this.run(60);
    }
  }

  get #fullCensus() {
    const { owners, ...counts } = this.#size;
    return { ...counts, missions: 2, isTrainMoving: true, isRaining: true };
  }

  #place(classId: string, spot) {
    const { editor, state } = this.world;
    const { owner, position, rotation } = spot;
    const instanceId = `bench#${state.entities.nextId}`;
    const components = { transform: { position, rotation } };
    return { ...spot, classId, entity: editor.place(classId, { owner, instanceId, components }) };
  }

  /** Along the street, towards where it was placed. */
  #shove({ entity, position, heading }, speedMs: number): void {
    const { physics } = this.world.state;
    const { pose, velocity, assembly } = physics.part(entity);
    const isPast = dot(subtract(pose.position, position), heading) > 0;
    const changeMs = (isPast ? -speedMs : speedMs) - dot(velocity, heading);
    physics.shove(entity, scale(heading, changeMs * assembly.attachedMassKg));
  }

  #stoke(index: number): void {
    const { editor, state } = this.world;
    const fire = this.#fires[index];
    const combustible = editor.get(fire.entity, "combustible");
    if (combustible?.isAlight) return;
    if (combustible?.fuelLeft !== 1) {
      if (combustible) state.entities.destroy([fire.entity]);
      this.#fires[index] = this.#place(fire.classId, fire);
    }
    editor.fire(this.#fires[index].entity, "Ignite", null);
  }
}
