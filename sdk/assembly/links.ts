import { Scratch } from "./boundary/scratch";
import { RESULT, resultLength, resultPointer } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";

/** One of an overlay's links. It lasts until the system returns. */
@unmanaged
export class Link {
  /** A position in the list of entities, or -1 if that end has gone or was not listed. */
  readonly a!: i32;
  /** A position in the `systems.power.ports` of `a`'s class. */
  readonly portA!: i32;
  /** The other end, as `a` is. */
  readonly b!: i32;
  /** A position in the ports of `b`'s class. */
  readonly portB!: i32;
}

/** What overlays' `link` entries join. It lasts until the system returns. */
@unmanaged
export class Links {
  private count!: i32;
  private first!: usize;

  /** It changes when a link is made or removed, so keep what you have read until then. */
  static get stamp(): u32 {
    return host.linksStamp();
  }

  /** Those that reach any of the entities. */
  static among(entities: Entity[]): Links {
    host.linksAmong(entities.dataStart, entities.length, RESULT);
    const links = changetype<Links>(Scratch.allocate(offsetof<Links>()));
    links.first = resultPointer();
    links.count = resultLength() / 4;
    return links;
  }

  /** How many there are. */
  @inline get length(): i32 {
    return this.count;
  }

  /** An index out of range is a fault. */
  @inline at(index: i32): Link {
    if ((index as u32) >= (this.length as u32)) throw new RangeError("There is no such link.");
    return changetype<Link>(this.first + offsetof<Link>() * index);
  }
}
