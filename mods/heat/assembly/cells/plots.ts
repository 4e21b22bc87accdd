// Which tiles are active. Those at or beside a source come first, and the rest are only cooling.
import { Floats, lastRowOfOwner, Quota, Tile, TilePlace, Vec3 } from "modyard/sdk";
import { Emitters, Engines, Fields } from "../generated";

/** Less than this warms a cell by under 2 K, so a street of lamps costs nothing. */
const FAINTEST_W: f32 = 400;
const STRONGEST_W: f32 = 10_000_000;
const SOURCES_PER_OWNER: i32 = 32;

/** One tile of the map, and what heats it. */
export class Plot {
  exists: bool = false;
  hasFlames: bool = false;
  isNearSource: bool = false;
  /** From emitters and engines, in each cell. */
  watts: Floats | null = null;

  constructor(
    readonly x: i32,
    readonly z: i32,
  ) {}

  get hasSource(): bool {
    return this.hasFlames || this.watts !== null;
  }
}

export class Plots {
  readonly nearSources: Plot[] = [];
  readonly cooling: Plot[] = [];
  private readonly byKey: Map<i32, Plot> = new Map<i32, Plot>();
  private readonly quota: Quota = new Quota(SOURCES_PER_OWNER);

  static survey(emitters: Emitters, engines: Engines): Plots {
    const plots = new Plots();
    const warm = Fields.heat.places();
    const burning = Fields.flame.places();
    for (let index = 0; index < warm.length; index++) plots.of(warm[index]).exists = true;
    for (let index = 0; index < burning.length; index++) plots.of(burning[index]).hasFlames = true;
    plots.addEmitters(emitters);
    plots.addEngines(engines);
    plots.sort();
    return plots;
  }

  exists(x: i32, z: i32): bool {
    const key = Tile.keyOf(x, z);
    return this.byKey.has(key) && this.byKey.get(key).exists;
  }

  isActive(x: i32, z: i32): bool {
    return this.byKey.has(Tile.keyOf(x, z));
  }

  private addEmitters(emitters: Emitters): void {
    for (let row = 0; row < emitters.length; row++) {
      const emitter = emitters.at(row);
      if (emitter.powerW < FAINTEST_W) continue;
      if (this.quota.take(emitter.entity)) this.add(emitter.position, emitter.powerW);
      else row = lastRowOfOwner(emitters, row);
    }
  }

  private addEngines(engines: Engines): void {
    for (let row = 0; row < engines.length; row++) {
      const engine = engines.at(row);
      if (engine.heatW < FAINTEST_W) continue;
      if (this.quota.take(engine.entity)) this.add(engine.position, engine.heatW);
      else row = lastRowOfOwner(engines, row);
    }
  }

  private add(position: Vec3, powerW: f32): void {
    const column = floor(position.x / Fields.heat.cellM) as i32;
    const row = floor(position.z / Fields.heat.cellM) as i32;
    const plot = this.at(column >> 4, row >> 4);
    if (!plot.watts) plot.watts = Floats.zeros(Tile.CELLS);
    const watts = plot.watts as Floats;
    const cell = (row & 15) * Tile.SIDE + (column & 15);
    watts.set(cell, min(watts.get(cell) + powerW, STRONGEST_W));
  }

  private sort(): void {
    const all = this.byKey.values();
    for (let index = 0; index < all.length; index++) {
      if (all[index].hasSource) this.markAround(all[index]);
    }
    for (let index = 0; index < all.length; index++) {
      (all[index].isNearSource ? this.nearSources : this.cooling).push(all[index]);
    }
  }

  private markAround(source: Plot): void {
    for (let z = source.z - 1; z <= source.z + 1; z++) {
      for (let x = source.x - 1; x <= source.x + 1; x++) {
        if (this.isActive(x, z)) this.at(x, z).isNearSource = true;
      }
    }
  }

  private of(place: TilePlace): Plot {
    return this.at(place.x, place.z);
  }

  private at(x: i32, z: i32): Plot {
    const key = Tile.keyOf(x, z);
    if (!this.byKey.has(key)) this.byKey.set(key, new Plot(x, z));
    return this.byKey.get(key);
  }
}
