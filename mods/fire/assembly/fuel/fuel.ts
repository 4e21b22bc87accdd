import { ClassPart, catalogue, clamp, Document, Entity, partsOfClass, Quota } from "modyard/sdk";
import { Classes } from "../generated";
import { Outline } from "./outline";

/** For a material that leaves them out, and for a class that burns by `systems.ignitionC` alone. */
const USUAL_KGM2S: f32 = 0.015;
const USUAL_JKG: f32 = 20_000_000;
const USUAL_SKIN_JM2K: f32 = 2500;
/** A surface catches long before heat has soaked through. This much soaking counts as its skin. */
const SOAKING_S: f32 = 30;
const NEW_CLASSES_PER_OWNER: i32 = 2;

/** How a class burns. */
export class Fuel {
  readonly outline: Outline = new Outline();
  kg: f32 = 0;
  /** When all of it is in flames. */
  kgPerS: f32 = 0;
  joulesPerKg: f32 = USUAL_JKG;
  ignitionC: f32 = Infinity;
  /** The heat capacity of the surface that must reach `ignitionC`. */
  skinJm2K: f32 = USUAL_SKIN_JM2K;
  /** A small flame grows by a factor of e in this time. */
  growthS: f32 = 12;
  hasTank: bool = false;
}

export const PUDDLE_KG: f32 = 5;

function petrol(): Fuel {
  const fuel = new Fuel();
  fuel.outline.widthM = 1.6;
  fuel.outline.heightM = 0.05;
  fuel.kg = PUDDLE_KG;
  fuel.kgPerS = 0.1;
  fuel.joulesPerKg = 44_000_000;
  fuel.ignitionC = 200;
  fuel.skinJm2K = 200;
  fuel.growthS = 1.5;
  return fuel;
}

const PETROL = petrol();
const known = new Map<u32, Fuel>();

/** Reads classes as they are needed, a few for each mod in each call. */
export class Fuels {
  private readonly newClasses: Quota = new Quota(NEW_CLASSES_PER_OWNER);

  /** Null if it must wait for another call. */
  of(entity: Entity): Fuel | null {
    if (entity.is(Classes.puddle)) return PETROL;
    const entityClass = catalogue.classOf(entity);
    if (known.has(entityClass.handle)) return known.get(entityClass.handle);
    // A quarantined mod's documents read as empty, but only for a while.
    if (!this.newClasses.take(entity) || !entityClass.has("/id")) return null;
    const fuel = read(entityClass);
    known.set(entityClass.handle, fuel);
    return fuel;
  }
}

function read(entityClass: Document): Fuel {
  const parts = partsOfClass(entityClass);
  const flammable = parts.filter((part: ClassPart) => part.material.has("/ignitionC"));
  const fuel = new Fuel();
  fuel.outline.enclose(parts);
  if (parts.length > 0) addUp(fuel, flammable.length > 0 ? flammable : parts);
  else fuel.kg = 1;

  const systems = entityClass.read("/systems");
  fuel.kg = min<f32>(systems.get("fuelKg").number(fuel.kg), 1e6);
  fuel.ignitionC = clamp(systems.get("ignitionC").number(fuel.ignitionC), 50, 10_000);
  fuel.kgPerS = clamp(fuel.kgPerS, 0.002, 1000);
  const engine = entityClass.read("/components/vehicle/engine");
  fuel.hasTank = engine.exists && !engine.get("electric").flag;
  return fuel;
}

function addUp(fuel: Fuel, parts: ClassPart[]): void {
  let powerW: f32 = 0;
  let surfaceM2: f32 = 0;
  let skinJK: f32 = 0;
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    const material = part.material;
    const kgPerS = part.surfaceM2 * clamp(material.number("/burnRate", USUAL_KGM2S), 0.0001, 1);
    fuel.kg += part.massKg;
    fuel.kgPerS += kgPerS;
    powerW += kgPerS * min<f32>(material.number("/combustionJkg", USUAL_JKG), 150_000_000);
    surfaceM2 += part.surfaceM2;
    if (!material.has("/ignitionC")) skinJK += part.surfaceM2 * USUAL_SKIN_JM2K;
    else {
      skinJK += part.surfaceM2 * skinOf(material);
      fuel.ignitionC = min(fuel.ignitionC, material.number("/ignitionC"));
    }
  }
  fuel.joulesPerKg = powerW / fuel.kgPerS;
  fuel.skinJm2K = skinJK / surfaceM2;
}

/** √(kρct), the heat capacity of what a time t warms in a thick solid. */
function skinOf(material: Document): f32 {
  const conductivity = clamp(material.number("/conductivity", 0.2), 0.01, 500);
  const densityKgM3 = clamp(material.number("/densityKgM3"), 1, 30_000);
  const cpJkgK = clamp(material.number("/cpJkgK", 1500), 100, 10_000);
  return sqrt(conductivity * densityKgM3 * cpJkgK * SOAKING_S);
}
