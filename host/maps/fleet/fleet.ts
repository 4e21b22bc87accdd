// The meshes of `ncl`'s vehicles. Each has its origin on the ground and its nose towards -z.
import { bicycle } from "./bicycle.ts";
import { doubleDecker } from "./bus.ts";
import { car, HATCH, SALOON } from "./cars.ts";
import { helicopter } from "./helicopter.ts";
import { launch } from "./launch.ts";
import { metroCar, signal } from "./metro.ts";
import type { Model } from "./model.ts";
import { van } from "./van.ts";

/** By the name of its file. */
export function fleetModels(): Map<string, Model> {
  return new Map([
    ["hatch", car(HATCH)],
    ["saloon", car(SALOON)],
    ["van", van()],
    ["double-decker", doubleDecker()],
    ["bicycle", bicycle()],
    ["metro-car", metroCar()],
    ["metro-signal", signal()],
    ["helicopter", helicopter()],
    ["launch", launch()],
  ]);
}
