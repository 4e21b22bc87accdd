import { log, random, world } from "modyard/sdk";
import { Fields, Sources } from "./generated";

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
