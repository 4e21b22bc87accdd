import { clamp, Document, partsOfClass } from "modyard/sdk";

const USUAL_JKGK: f32 = 1000;
/** A machine's temperature is that of its engine: about 100 kg of iron. */
const ENGINE_JK: f32 = 50_000;
const ENGINE_M2: f32 = 3;
/** For a class with no parts. */
const BODILESS_JK: f32 = 1000;
const BODILESS_M2: f32 = 0.1;

/** How much heat a class's things hold, and through how much surface they trade it. */
export class Bulk {
  capacityJK: f32 = 0;
  surfaceM2: f32 = 0;
}

const bulks = new Map<u32, Bulk>();

export function isKnown(entityClass: Document): bool {
  return bulks.has(entityClass.handle);
}

export function bulkOf(entityClass: Document): Bulk {
  if (isKnown(entityClass)) return bulks.get(entityClass.handle);
  const bulk = entityClass.has("/components/wreck") ? engine() : sumOfParts(entityClass);
  bulk.capacityJK = clamp(entityClass.number("/systems/heatCapacity", bulk.capacityJK), 1, 1e12);
  // A quarantined mod's documents read as empty, but only for a while.
  if (entityClass.has("/id")) bulks.set(entityClass.handle, bulk);
  return bulk;
}

function engine(): Bulk {
  return { capacityJK: ENGINE_JK, surfaceM2: ENGINE_M2 };
}

function sumOfParts(entityClass: Document): Bulk {
  const parts = partsOfClass(entityClass);
  if (parts.length === 0) return { capacityJK: BODILESS_JK, surfaceM2: BODILESS_M2 };
  const bulk = new Bulk();
  for (let index = 0; index < parts.length; index++) {
    bulk.capacityJK += parts[index].massKg * parts[index].material.number("/cpJkgK", USUAL_JKGK);
    bulk.surfaceM2 += parts[index].surfaceM2;
  }
  return bulk;
}
