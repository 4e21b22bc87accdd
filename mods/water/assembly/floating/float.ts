// Holds up, drags and floods whatever has been launched, and puts to sleep what has settled.
import { approach, bodies, catalogue, clamp, Vec3, world } from "modyard/sdk";
import { Afloat, Fill, Floaters, Resting, Sleepers, Wreck, WreckStage } from "../generated";
import { heave, rock } from "./forces";
import { Hull, hullOf, isKnown, sizeOf } from "./hull";
import { Immersion } from "./immersion";

/** A thing has settled once it has stayed within so far of one place for so long. */
const STILL_M: f32 = 0.02;
const STILL_RADS: f32 = 0.05;
const SETTLED_S: f32 = 1;
const SPLASH_MS: f32 = 2;
/** Only a fresh instance has any to read. */
const MOST_NEW_CLASSES: i32 = 8;
/** Half of what a mod may attach. The rest sleep unmarked, and are found again as dry things are. */
const MOST_MARKED: i32 = 8192;

export function float(things: Floaters, sleepers: Sleepers, dt: f32): void {
  if (things.length === 0) return;
  const water = new Immersion();
  let newClasses = 0;
  while (things.next()) {
    const entityClass = catalogue.classOf(things.entity);
    if (things.massKg === 0 || (!isKnown(entityClass) && ++newClasses > MOST_NEW_CLASSES)) continue;
    const hull = hullOf(entityClass);
    const size = sizeOf(things.inertia, things.massKg);
    const volumeM3 = hull.volumeM3(things.massKg, size);
    const fill: f32 = hull.canFlood ? Fill.of(things.entity).amount : 0;
    water.measure(things, hull, size, volumeM3, fill);
    report(things, water.share);
    const isFlooding = hull.canFlood && flood(things, hull, fill, volumeM3, dt);
    if (water.share === 0) continue;

    if (hasSettled(things, dt) && !isFlooding) {
      rest(things, sleepers.length < MOST_MARKED);
    } else {
      heave(things, hull, size, water, dt);
      rock(things, hull, water, dt);
    }
  }
}

function report(thing: Floaters, share: f32): void {
  if (thing.submerged === 0 && share > 0 && thing.velocityY < -SPLASH_MS)
    thing.splashTick = world.tick() as i32;
  thing.submerged = share;
  thing.flow = share > 0 ? thing.current : Vec3.ZERO;
}

/** The water inside rises or falls to the level outside. Gives whether it is still doing so. */
function flood(thing: Floaters, hull: Hull, fill: f32, volumeM3: f32, dt: f32): bool {
  const step = hull.fillPerS(volumeM3, thing.massKg) * dt;
  const filled = approach(fill, hull.isBoat && isSeaworthy(thing) ? 0 : thing.submerged, step);
  if (filled !== fill) Fill.of(thing.entity).amount = clamp(filled, 0, 1);
  return abs(filled - fill) > step / 2;
}

function isSeaworthy(boat: Floaters): bool {
  const isUpright = boat.rotation.rotate(Vec3.UP).y > 0;
  return isUpright && Wreck.of(boat.entity).stage !== WreckStage.Wrecked;
}

/** What a player can see on the surface never does, because it would stop bobbing. */
function hasSettled(thing: Floaters, dt: f32): bool {
  const isStill =
    thing.position.distanceTo(thing.stillAt) < STILL_M && thing.angularVelocity.length < STILL_RADS;
  if (!isStill) thing.stillAt = thing.position;
  thing.stillS = isStill ? min(thing.stillS + dt, SETTLED_S) : 0;
  return thing.stillS === SETTLED_S && (!thing.isWatched || thing.submerged === 1);
}

function rest(thing: Floaters, isMarked: bool): void {
  bodies.rest(thing.entity);
  Afloat.removeFrom(thing.entity);
  if (isMarked) Resting.addTo(thing.entity).restedAtM = thing.levelM;
}
