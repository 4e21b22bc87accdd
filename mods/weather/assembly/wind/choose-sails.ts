// A push wakes a body, and a body that is awake costs time. So the wind leaves alone what it is too
// weak to move, and what nobody is near.
import { catalogue, Player, Vec3 } from "modyard/sdk";
import { Blown, Chosen, Fields, Sails } from "../generated";
import { dragOn, windAt } from "./drag";
import { openWind } from "./raise-wind";
import { isKnown, rigOf } from "./rigs";

const NEAR_M: f32 = 80;
/** A quarter of a thing's weight. Less than this neither slides nor tips it. */
const STIRS_N_PER_KG: f32 = 2.5;
/** Each time that this runs. */
const MOST_TRIED: i32 = 256;
const MOST_CHOSEN: i32 = 64;
const MOST_NEW_CLASSES: i32 = 2;

export function chooseSails(sails: Sails, chosen: Chosen): void {
  while (chosen.next()) Blown.removeFrom(chosen.entity);

  const people = Player.all().map<Vec3>((player: Player) => player.position);
  const wind = openWind();
  let tried = 0;
  let taken = 0;
  let newClasses = 0;
  while (tried < MOST_TRIED && taken < MOST_CHOSEN && sails.next()) {
    if (!isNearAny(people, sails.position)) continue;
    tried++;
    const entityClass = catalogue.classOf(sails.entity);
    if (!isKnown(entityClass) && ++newClasses > MOST_NEW_CLASSES) continue;

    const rig = rigOf(entityClass);
    const exposure = Fields.windExposure.sample(sails.position);
    const felt = windAt(sails.positionY + rig.centre.y, wind, exposure).subtract(sails.velocity);
    const massKg = rig.partKg > 0 ? rig.partKg : sails.massKg;
    if (dragOn(rig.dragAreaM2, felt).length <= STIRS_N_PER_KG * massKg) continue;

    taken++;
    const blown = Blown.addTo(sails.entity);
    blown.dragAreaM2 = rig.dragAreaM2;
    blown.centre = rig.centre;
    blown.part = rig.part;
    blown.exposure = exposure;
  }
}

function isNearAny(people: Vec3[], position: Vec3): bool {
  for (let index = 0; index < people.length; index++) {
    if (people[index].distanceTo(position) < NEAR_M) return true;
  }
  return false;
}
