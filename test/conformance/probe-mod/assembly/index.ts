// Calls every host function, and logs or stores whatever comes back. Its values are the ones that
// glue gets wrong: negative, above 2^31, empty, not ASCII, and large enough to grow the memory.
import {
  Entity,
  io,
  keyvalues,
  log,
  Quat,
  random,
  Signals,
  storage,
  Vec3,
  world,
} from "modyard/sdk";
import { timeDt } from "modyard/sdk/internal";
import {
  Buoy,
  Buoys,
  Classes,
  Drifters,
  Fields,
  Moored,
  Ping,
  Settings,
  Sources,
} from "./generated";

const LARGE_BYTES = 100_000;

log(`settings ${Settings.loud} ${Settings.offset} ${Settings.share} ${Settings.motto}`);
log(`start-up ${world.rule("pvp")} ${Math.random()}`);
log("");
log("\ufeffa byte-order mark and a \0 are text");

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
    log(`moored ${isMoored} ${Moored.of(entity).depth}`);
    if (isMoored) Moored.removeFrom(entity);
    else Moored.addTo(entity).depth = -(entity.id as i32);
  }
  if (buoys.length > 3) buoys.at(0).entity.despawn();
}

export function useColumns(buoys: Drifters): void {
  // The SDK works a system's `dt` out while it builds, so only a direct call asks the host.
  const dt = timeDt();
  while (buoys.next()) {
    buoys.drift += Math.random();
    buoys.lit = !buoys.lit;
    buoys.positionX -= dt;
    log(`row ${buoys.entity.id} ${buoys.label} ${buoys.drift} ${buoys.lit} ${buoys.position.x}`);
  }
}

export function useEvents(pings: Ping): void {
  while (pings.next()) log(`ping ${pings.sender} ${pings.buoy.id} ${pings.strength} ${pings.note}`);
  Ping.raise(Entity.WORLD, -Math.random(), "écho");
  Ping.raise();
  log(`${world.eventsLeft()} events left`);
}

export function useFields(buoys: Sources): void {
  const swell = Fields.swell;
  const tick = world.tick() as i32;
  const tiles = swell.tiles();
  for (let index = 0; index < tiles.length; index++) {
    log(`tile ${tiles[index].x} ${tiles[index].z} ${tiles[index].get(255)}`);
  }
  if (tiles.length > 3) tiles[0].clear();

  const tile = swell.tile(-tick, tick - 4);
  tile.set(255, random.between(-9, 9));
  log(`saved ${tile.save()} over ${swell.background}`);
  swell.background = -0.1 * (tick as f32);
  while (buoys.next()) {
    const added = swell.contribute(buoys.entity, buoys.position, 0.3);
    log(`contributed ${added} to ${swell.sample(buoys.position)}`);
  }
  swell.sampleAll(new Float32Array(0), new Float32Array(0));
}

export function useStorage(): void {
  const tick = world.tick();
  log(`keys ${storage.keys().join("|")}`);
  log(
    `stored ${storage.has("clé 🔑")} ${storage.getNumber("clé 🔑")} "${storage.getText("empty")}"`,
  );
  if (tick % 3 === 2) storage.remove("clé 🔑");
  else storage.setNumber("clé 🔑", Math.random());
  storage.setText("empty", "");

  // A fresh instance has to grow its memory to receive this.
  const kept = storage.getBytes("large");
  const large = Uint8Array.wrap(kept ? kept : new ArrayBuffer(LARGE_BYTES));
  large[random.below(LARGE_BYTES)] += 1;
  storage.setBytes("large", large.buffer);
}

export function useIo(signals: Signals): void {
  while (signals.next()) {
    log(`signal ${signals.port} ${signals.isInput} ${signals.text} ${signals.vector.z}`);
    log(`chain ${signals.entity.id} ${signals.activator.id} ${signals.caller.id}`);
  }
  const horns = io.find("horn_*");
  for (let index = 0; index < horns.length; index++) {
    const horn = horns[index];
    const call = keyvalues.text(horn, "calls", 1);
    log(`horn ${keyvalues.number(horn, "pitch")} ${keyvalues.count(horn, "calls")} ${call}`);
    io.input(horn, "Aim", `0 1 ${random.between(-9, 9)}`, 0.05);
    io.output(horn, "OnBlast", call, horns[0]);
  }
  log(`${io.find("nobody").length} found, with ${io.firesLeft()} fires left`);
}

export function stop(): void {
  assert(world.tick() !== 6, "arrêt 🛑");
  // The fault quotes the number as the host saw it.
  if (world.tick() === 9) changetype<Entity>(0xfffffff0).despawn();
}
