// Chooses what `float` works on: whatever is in the water or about to be, and is not asleep there.
import { Audience, catalogue, Entity, physics, Quota, Vec3 } from "modyard/sdk";
import {
  Afloat,
  Basins,
  Buoyancy,
  Dry,
  Dynamics,
  Fill,
  Launched,
  Resting,
  Settled,
  Transform,
} from "../generated";
import { Water } from "../surface/water";
import { firstInTurn } from "../turns";
import { Berths, berthsFor } from "./berths";
import { Candidates } from "./candidates";
import { Hull, hullOf, isKnown, sizeOf } from "./hull";

/** Further than this from every player the water is still, so that things in it can sleep. */
const WATCHED_M: f32 = 150;
/** A moving thing is launched when it is this near the surface, or would be within this time. */
const MARGIN_M: f32 = 0.4;
const LOOK_AHEAD_S: f32 = 0.25;
/** A sleeper that has been woken falls this fast by the next run. */
const WOKEN_MS: f32 = 0.3;
const TIDE_WAKES_M: f32 = 0.05;
/** In each run. Things that lie still take turns, in case the water has come to them. */
const GLANCES: i32 = 8;
const MOST_LOOKS: i32 = 96;
const MOST_LAUNCHES: i32 = 32;

class Slipway {
  readonly water: Water = new Water();
  readonly audience: Audience = new Audience();
  private readonly newClasses: Quota = new Quota(2);

  constructor(readonly berths: Berths) {}

  /** Those that are launched already keep their berths first. */
  review(thing: Launched, basins: Basins): void {
    const centre = thing.position.add(thing.rotation.rotate(thing.centreOfMass));
    this.water.find(basins, centre);
    const isNear = thing.submerged > 0 || this.isAboutToLand(centre, thing.velocity, thing.keelM);
    const isWanted = (this.water.exists && isNear) || Fill.of(thing.entity).amount > 0;
    if (!isWanted || !this.berths.take(thing.entity, thing.berths)) {
      Afloat.removeFrom(thing.entity);
      thing.submerged = 0;
      thing.flow = Vec3.ZERO;
      return;
    }
    thing.isWatched = this.audience.isWithin(WATCHED_M, centre);
    thing.levelM = this.water.levelM;
    thing.current = thing.isWatched ? this.water.flow : Vec3.ZERO;
    thing.waveM = thing.isWatched ? this.water.waveM : 0;
  }

  /** Gives whether it was launched. */
  consider(thing: Entity, basins: Basins): bool {
    if (!this.berths.hasRoom(thing)) return false;
    const pose = Transform.of(thing);
    const body = Dynamics.of(thing);
    const rotation = pose.rotation;
    const ownCentre = body.centreOfMass;
    const centre = pose.position.add(rotation.rotate(ownCentre));
    this.water.find(basins, centre);
    if (!this.water.exists) {
      leaveDry(thing);
      return false;
    }

    const entityClass = catalogue.classOf(thing);
    const massKg = body.massKg;
    if (massKg === 0 || !physics.mayPush(thing)) return false;
    if (!isKnown(entityClass) && !this.newClasses.take(thing)) return false;
    const hull = hullOf(entityClass);
    const up = rotation.inverse().rotate(Vec3.UP);
    const keelM = keelOf(hull, sizeOf(body.inertia, massKg), massKg, ownCentre, up);
    const isIn = centre.y - keelM < this.water.levelM;
    if (!isIn && !this.isAboutToLand(centre, body.velocity, keelM)) {
      leaveDry(thing);
      return false;
    }
    if (!this.berths.take(thing, berthsFor(hull))) return false;

    Resting.removeFrom(thing);
    const afloat = Afloat.addTo(thing);
    afloat.berths = berthsFor(hull);
    afloat.keelM = keelM;
    afloat.levelM = this.water.levelM;
    afloat.isWatched = true;
    return true;
  }

  private isAboutToLand(centre: Vec3, velocity: Vec3, keelM: f32): bool {
    const soonM = centre.y - keelM + min<f32>(velocity.y, 0) * LOOK_AHEAD_S;
    return !velocity.equals(Vec3.ZERO) && soonM < this.water.levelM + MARGIN_M;
  }
}

/** How far its lowest pontoon reaches below its centre of mass. */
function keelOf(hull: Hull, size: Vec3, massKg: f32, centre: Vec3, up: Vec3): f32 {
  let lowestM = f32.MAX_VALUE;
  for (let index = 0; index < hull.pontoons; index++)
    lowestM = min(lowestM, hull.pontoon(index, centre, size).dot(up));
  return hull.pontoonHeightM(hull.volumeM3(massKg, size), size, up) / 2 - lowestM;
}

/** If it was asleep in water that has since gone, it is woken so that it falls. */
function leaveDry(thing: Entity): void {
  if (Buoyancy.of(thing).submerged === 0) return;
  Resting.removeFrom(thing);
  Buoyancy.of(thing).submerged = 0;
  if (physics.mayPush(thing)) physics.push(thing, Vec3.UP, -0.01 * Dynamics.of(thing).massKg);
}

export function launch(
  dry: Dry,
  settled: Settled,
  launched: Launched,
  basins: Basins,
  dt: f32,
): void {
  if (basins.length + settled.length + launched.length === 0) return;
  const slipway = new Slipway(new Berths(launched));
  while (launched.next()) slipway.review(launched, basins);

  const candidates = new Candidates();
  while (dry.next()) if (dry.velocityY !== 0) candidates.add(dry.entity);
  while (settled.next()) {
    const isSeen = settled.submerged < 1 && slipway.audience.isWithin(WATCHED_M, settled.position);
    if (isSeen || settled.velocity.length > WOKEN_MS) candidates.add(settled.entity);
  }
  const things = candidates.inTurn(MOST_LOOKS, dt);
  glanceAtDry(dry, things, dt);
  glanceAtSettled(settled, basins, slipway.water, things, dt);

  let launches = 0;
  for (let index = 0; index < things.length && launches < MOST_LAUNCHES; index++) {
    if (slipway.consider(things[index], basins)) launches++;
  }
}

function glanceAtDry(dry: Dry, things: Entity[], dt: f32): void {
  const first = firstInTurn(dry.length, GLANCES, dt);
  for (let turn = 0; turn < min(dry.length, GLANCES); turn++) {
    const thing = dry.at((first + turn) % dry.length);
    if (thing.velocityY === 0) things.push(thing.entity);
  }
}

function glanceAtSettled(
  settled: Settled,
  basins: Basins,
  water: Water,
  things: Entity[],
  dt: f32,
): void {
  const first = firstInTurn(settled.length, GLANCES, dt);
  for (let turn = 0; turn < min(settled.length, GLANCES); turn++) {
    const thing = settled.at((first + turn) % settled.length);
    water.find(basins, thing.position.add(thing.rotation.rotate(thing.centreOfMass)));
    const hasChanged = abs(water.levelM - thing.restedAtM) > TIDE_WAKES_M;
    if (hasChanged && !things.includes(thing.entity)) things.push(thing.entity);
  }
}
