// Opens, closes and bursts hydrants.
import { bodies, catalogue, Entity, io, Quota, Signals, Vec3 } from "modyard/sdk";
import { Damaged, Health, Hydrant, Jet, Transform } from "../generated";

/** Of each mod's, in a run. */
const MOST_TURNS: i32 = 64;

export function turnValves(signals: Signals, damaged: Damaged): void {
  if (signals.length + damaged.length === 0) return;
  const quota = new Quota(MOST_TURNS);
  while (signals.next()) {
    const hydrant = signals.entity;
    if (Hydrant.isOn(hydrant) && quota.take(hydrant))
      obey(hydrant, signals.port, signals.activator);
  }
  while (damaged.next()) {
    if (Hydrant.isOn(damaged.entity) && quota.take(damaged.entity)) burstIfDown(damaged.entity);
  }
}

/** Only a class can hand its entities over: the component alone gives no authority. */
export function isPlumbedIn(hydrant: Entity): bool {
  return catalogue.classOf(hydrant).has("/components/hydrant");
}

function obey(hydrant: Entity, port: string, activator: Entity): void {
  const valve = Hydrant.of(hydrant);
  if (port === "Close") setOpen(hydrant, false, activator);
  else if (!valve.isBurst) setOpen(hydrant, port === "Open" || !valve.isOpen, activator);
}

export function setOpen(hydrant: Entity, isOpen: bool, activator: Entity = Entity.NONE): void {
  if (Hydrant.of(hydrant).isOpen === isOpen || !isPlumbedIn(hydrant)) return;
  Hydrant.of(hydrant).isOpen = isOpen;
  if (!isOpen) Jet.removeFrom(hydrant);
  if (io.firesLeft() > 0) io.output(hydrant, isOpen ? "OnOpened" : "OnClosed", "", activator);
}

export function burstIfDown(hydrant: Entity): void {
  if (Hydrant.of(hydrant).isBurst || !isDown(hydrant) || !isPlumbedIn(hydrant)) return;
  Hydrant.of(hydrant).isBurst = true;
  Jet.removeFrom(hydrant);
  setOpen(hydrant, true);
  if (io.firesLeft() > 0) io.output(hydrant, "OnBurst");
}

function isDown(hydrant: Entity): bool {
  if (Health.isOn(hydrant) && Health.of(hydrant).hp === 0) return true;
  const isToppled = Transform.of(hydrant).rotation.rotate(Vec3.UP).y < 0.5;
  return isToppled || bodies.looseParts(hydrant).length > 0;
}
