import { Entity, log, Quat, random, Vec3, world } from "modyard/sdk";
import { Buoy, Buoys, Classes, Moored } from "./generated";

export function useEntities(buoys: Buoys): void {
  const position = new Vec3(random.between(-9, 9), 1.5, -3.25);
  const made = Classes.buoy.spawn(position, new Quat(0, 0.6, 0, 0.8));
  Buoy.of(made).label = `bouée ${made.id}`;
  log(`spawned ${made.id}, with ${world.spawnsLeft()} left`);
  log(`none ${Entity.NONE.exists} ${Entity.NONE.isOwn} ${Moored.of(Entity.NONE).depth}`);

  while (buoys.next()) {
    const entity = buoys.entity;
    const isMoored = Moored.isOn(entity);
    log(`${Buoy.of(entity).label} ${entity.exists} ${entity.isOwn} ${entity.is(Classes.buoy)}`);
    log(`owner ${entity.owner}, moored ${isMoored} ${Moored.of(entity).depth}`);
    if (isMoored) Moored.removeFrom(entity);
    else Moored.addTo(entity).depth = -(entity.id as i32);
  }
  if (buoys.length > 3) buoys.at(0).entity.despawn();
}
