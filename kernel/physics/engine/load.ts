import type * as Rapier from "@dimforge/rapier3d-deterministic-compat";

let loaded: typeof Rapier | undefined;
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  const library = await import("@dimforge/rapier3d-deterministic-compat");
  await library.init();
  loaded = library;
}

/** Needed once, before starting a world that has bodies, rays or players. */
export function loadPhysics(): Promise<void> {
  loading ??= load();
  return loading;
}

export function rapier(): typeof Rapier {
  if (!loaded) throw new Error("This world uses physics. Await loadPhysics() before starting it.");
  return loaded;
}
