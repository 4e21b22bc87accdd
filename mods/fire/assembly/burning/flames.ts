// One section's flame, as a share of the largest that it can feed.
import { Blazes } from "../generated";

export const SMALL_FLAME: f32 = 0.1;
const SMALLEST_FLAME: f32 = 0.02;
/** It dies down over the last of its fuel. */
const EMBERS_SHARE: f32 = 0.1;
/** The most water that a well-grown flame can outlast. A small one goes out under much less. */
const OUTLASTED_MMH: f32 = 10.5;

const MOST_SECTION_W: f32 = 10_000_000;

const STEFAN_BOLTZMANN: f32 = 5.67e-8;
const ZERO_C_K: f32 = 273.15;
const CONVECTION_WM2K: f32 = 15;
const EMISSIVITY: f32 = 0.8;
/** What a full flame gives to the surface of the section beside it. */
const LICK_WM2: f32 = 45_000;

export function mostFlameFor(fuelLeft: f32): f32 {
  return min<f32>(sqrt(fuelLeft / EMBERS_SHARE), 1);
}

/** It grows logistically, fastest at half its size, and water takes from it at a steady rate. */
export function grow(thing: Blazes, flame: f32, fuelLeft: f32, waterMmH: f32, dt: f32): f32 {
  const rate = flame * (1 - flame) - waterMmH / (4 * OUTLASTED_MMH);
  const grown = min(flame + (rate * dt) / thing.growthS, mostFlameFor(fuelLeft));
  return grown < SMALLEST_FLAME ? 0 : grown;
}

/** What a flame leaves of its section's fuel. The last crumb, which could feed none, goes too. */
export function consume(thing: Blazes, flame: f32, fuelLeft: f32, dt: f32): f32 {
  const left = fuelLeft - (flame * thing.kgPerS * dt) / thing.fuelKg;
  return left <= 0 || mostFlameFor(left) < SMALLEST_FLAME ? 0 : left;
}

export function fullSectionW(thing: Blazes): f32 {
  return min((thing.kgPerS * thing.joulesPerKg) / (thing.sections as f32), MOST_SECTION_W);
}

/** The new temperature of a section that is not alight. `beside` is its neighbours' flames, added. */
export function heatSkin(thing: Blazes, skinC: f32, aroundC: f32, beside: f32, dt: f32): f32 {
  const skinK = skinC + ZERO_C_K;
  const aroundK = aroundC + ZERO_C_K;
  const radiatedWm2K = STEFAN_BOLTZMANN * (skinK * skinK + aroundK * aroundK) * (skinK + aroundK);
  const tradedWm2K = CONVECTION_WM2K + EMISSIVITY * radiatedWm2K;
  const gainedWm2 = tradedWm2K * (aroundC - skinC) + LICK_WM2 * beside;
  return skinC + gainedWm2 / (thing.skinJm2K / dt + tradedWm2K);
}
