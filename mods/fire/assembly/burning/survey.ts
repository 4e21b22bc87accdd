import { Floats } from "modyard/sdk";
import { Fuel } from "../fuel/fuel";
import { MOST_SECTIONS } from "../fuel/outline";
import { Blazes } from "../generated";

/** Copies a class's figures onto the thing, so that a fire needs nothing from the mod's memory. */
export function survey(thing: Blazes, fuel: Fuel, airC: f32): void {
  thing.sections = fuel.outline.sections;
  thing.first = fuel.outline.first;
  thing.stride = fuel.outline.stride;
  thing.widthM = fuel.outline.widthM;
  thing.heightM = fuel.outline.heightM;
  thing.fuelKg = max<f32>(fuel.kg, 0.001);
  thing.kgPerS = fuel.kgPerS;
  thing.joulesPerKg = fuel.joulesPerKg;
  thing.ignitionC = fuel.ignitionC;
  thing.skinJm2K = fuel.skinJm2K;
  thing.growthS = fuel.growthS;
  thing.fuels = allAt(fuel.kg > 0 ? thing.fuelLeft : 0);
  thing.skinsC = allAt(airC);
}

export function allAt(value: f32): Floats {
  const values = Floats.zeros(MOST_SECTIONS);
  for (let section = 0; section < MOST_SECTIONS; section++) values.set(section, value);
  return values;
}
