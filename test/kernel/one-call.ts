import {
  type KernelMods,
  type KernelWorld,
  kernelWorld,
  type SystemFunction,
} from "../fixtures/kernel-world.ts";

interface Setting {
  /** The mod whose call it is. */
  as?: string;
  /** Its system's manifest. */
  system?: Record<string, unknown>;
  /** Runs before the tick. */
  setUp?(world: KernelWorld): void;
}

/** Runs one tick in which one mod has one system, and gives that call's result or its fault. */
export function oneCall(
  mods: KernelMods,
  { as = "aa", system, setUp }: Setting,
  run: SystemFunction,
) {
  let result: unknown;
  const main = {
    ...system,
    run(call, named) {
      const returned = run(call, named);
      if (!call.isTrial) result = returned;
    },
  };
  const world = kernelWorld({ ...mods, [as]: { ...mods[as], systems: { main } } });
  setUp?.(world);
  world.step();
  return { world, result, fault: world.faults(as)[0] };
}
