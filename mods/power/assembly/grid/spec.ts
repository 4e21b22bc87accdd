import { Document } from "modyard/sdk";

export enum Role {
  Consumer,
  Conductor,
  Source,
}

/** What a class says of its place in the grid. */
export class Spec {
  role: Role = Role.Consumer;
  readonly drawW: f32;
  /** What a source gives, or the most that pickups may take from a conductor. */
  readonly supplyW: f32;
  /** The position of its port named "mains", or -1. */
  mainsPort: i32 = -1;
  /** It cannot be carried or driven about. */
  readonly isFixed: bool;
  /** False if `powered` is only added in play, which brings no outputs with it. */
  readonly hasOutputs: bool;

  constructor(document: Document) {
    const power = document.read("/systems/power");
    const role = power.get("role");
    if (role.is("conductor")) this.role = Role.Conductor;
    if (role.is("source")) this.role = Role.Source;
    this.drawW = power.get("drawW").number();
    this.supplyW = power.get("supplyW").number(role.is("source") ? 0 : Infinity);
    const ports = power.get("ports");
    for (let port = 0; port < ports.length; port++) {
      if (ports.at(port).is("mains")) this.mainsPort = port;
    }
    this.hasOutputs = document.has("/components/powered");
    this.isFixed = document.read("/motion").is("static") || document.lengthOf("/parts") === 0;
  }
}

const specs = new Map<u32, Spec>();

export function isKnown(entityClass: Document): bool {
  return specs.has(entityClass.handle);
}

export function specOf(entityClass: Document): Spec {
  if (isKnown(entityClass)) return specs.get(entityClass.handle);
  const spec = new Spec(entityClass);
  // A quarantined mod's documents read as empty, but only for a while.
  if (entityClass.has("/id")) specs.set(entityClass.handle, spec);
  return spec;
}
