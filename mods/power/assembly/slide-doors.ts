import { approach, io, limit, Player, Vec3, world } from "modyard/sdk";
import { Doors, Powered, Transform } from "./generated";

const SENSE_TICKS: u32 = 10;
const WORLD_EDGE_M: f32 = 100_000;

export function slideDoors(doors: Doors, dt: f32): void {
  if (doors.length === 0) return;
  if (world.tick() % SENSE_TICKS === 0) sense(doors);
  while (doors.next()) {
    const powered = Powered.of(doors.entity);
    if (powered.on) slide(doors, doors.isHeld || doors.isCalled ? 1 : 0, powered.level * dt);
    else if (doors.failsOpen) slide(doors, 1, dt);
  }
}

function sense(doors: Doors): void {
  const people = Player.all().map<Vec3>((player: Player) => player.position);
  while (doors.next()) {
    const doorway = doors.position.addScaled(doors.rotation.rotate(doors.slide), -doors.opening);
    doors.isCalled = false;
    for (let index = 0; index < people.length && !doors.isCalled; index++) {
      doors.isCalled = people[index].distanceTo(doorway) < doors.sensesM;
    }
  }
}

function slide(door: Doors, target: f32, seconds: f32): void {
  if (door.opening === target) return;
  const opening = approach(door.opening, target, seconds / door.travelS);
  if (opening === target) {
    // It waits just short of its end until it can say that it has got there.
    if (io.firesLeft() === 0) return;
    io.output(door.entity, target === 1 ? "OnFullyOpen" : "OnFullyClosed");
  }
  const to = door.position.addScaled(door.rotation.rotate(door.slide), opening - door.opening);
  door.opening = opening;
  Transform.of(door.entity).position = new Vec3(
    limit(to.x, WORLD_EDGE_M),
    limit(to.y, WORLD_EDGE_M),
    limit(to.z, WORLD_EDGE_M),
  );
}
