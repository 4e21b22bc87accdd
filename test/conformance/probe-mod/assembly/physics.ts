import { bodies, damage, Entity, io, log, physics, Vec3 } from "modyard/sdk";

const ABOVE_CRATE = new Vec3(0, 9, -5);

export function usePhysics(): void {
  const crate = io.find("crate")[0];
  const rays = physics.rays(3);
  rays.add(ABOVE_CRATE, Vec3.DOWN, 20);
  rays.add(ABOVE_CRATE, Vec3.DOWN, Infinity, crate);
  rays.add(ABOVE_CRATE, Vec3.UP, 20);
  rays.cast();
  for (let index = 0; index < rays.length; index++) {
    const ray = rays.get(index);
    log(`ray ${ray.hit} ${ray.distanceM} ${ray.normal.y} ${ray.entity.id} ${ray.material.id}`);
  }
  physics.rays(0).cast();
  log(
    `overlaps ${physics.overlaps(ABOVE_CRATE, 20).length} ${physics.overlaps(ABOVE_CRATE, 1).length}`,
  );

  log(`may ${physics.mayPush(crate)} ${damage.mayDeal(crate)} ${physics.mayPush(Entity.WORLD)}`);
  physics.push(crate, Vec3.DOWN, 0.5);
  physics.pushAt(crate, new Vec3(-0.1, 0, 0), ABOVE_CRATE);
  physics.twist(crate, new Vec3(0, -0.25, 0));
  damage.deal(crate, 1.5);
  bodies.rest(crate);
  bodies.breakOff(crate, 7);
  bodies.setSolid(crate, 7, false);
  bodies.setKinematic(crate, true);
  bodies.throwRiders(crate, Vec3.UP);
  log(`loose ${bodies.looseParts(crate).length} ${bodies.mayBreak(crate)}`);
}
