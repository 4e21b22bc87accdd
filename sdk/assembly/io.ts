import { NO_ROW, requireRow } from "./boundary/columns";
import { Scratch } from "./boundary/scratch";
import { RESULT, resultHandles, resultPointer, resultText, Utf8 } from "./boundary/transfer";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Vec3 } from "./vec3";

/** The inputs and outputs that a system has heard: those that its `eventsIn` names. */
@unmanaged
export class Signals {
  private count!: i32;
  private index!: i32;

  /** @internal */
  static open(): Signals {
    const signals = changetype<Signals>(Scratch.allocate(offsetof<Signals>()));
    signals.count = host.ioCount();
    signals.index = -1;
    return signals;
  }

  /** How many there are. */
  @inline get length(): i32 {
    return this.count;
  }

  /** Moves to the next signal. After the last it gives false, and starts again. */
  next(): bool {
    if (++this.index < this.length) return true;
    this.index = -1;
    return false;
  }

  /** The input's or output's name. */
  get port(): string {
    host.ioPort(this.row, RESULT);
    return resultText();
  }

  /** False for an output. */
  get isInput(): bool {
    return host.ioIsInput(this.row);
  }

  /** The one that received the input or fired the output. */
  get entity(): Entity {
    return this.entityAt(0);
  }

  /** The one that began the chain. Pass it on to `io.output`. */
  get activator(): Entity {
    return this.entityAt(1);
  }

  /** The one just before in the chain. */
  get caller(): Entity {
    return this.entityAt(2);
  }

  /** Its value as text. */
  get text(): string {
    host.ioText(this.row, RESULT);
    return resultText();
  }

  /** Its value as a number. True is 1. */
  get number(): f32 {
    return this.lane(0);
  }

  /** Its value as a whole number. */
  get integer(): i32 {
    return host.ioNumber(this.row, 0) as i32;
  }

  /** Whether its value is true, or a number other than 0. */
  get flag(): bool {
    return this.lane(0) !== 0;
  }

  /** Its value as a vector. */
  get vector(): Vec3 {
    return new Vec3(this.lane(0), this.lane(1), this.lane(2));
  }

  private get row(): i32 {
    return requireRow(this.index < 0 ? NO_ROW : this.index);
  }

  private lane(lane: u32): f32 {
    return host.ioNumber(this.row, lane) as f32;
  }

  private entityAt(position: usize): Entity {
    host.ioEntities(this.row, RESULT);
    return changetype<Entity>(load<u32>(resultPointer() + 4 * position));
  }
}

/** Entity I/O. A value is given as text, such as `${count}`, "true" or "0 1 0". */
export namespace io {
  /** Sends an input to one of this mod's entities. It arrives next tick, or after the delay. */
  export function input(entity: Entity, name: string, value: string = "", delayS: f64 = 0): void {
    const port = Utf8.of(name);
    const text = Utf8.of(value);
    host.ioFireInput(entity.id, port.pointer, port.length, text.pointer, text.length, delayS);
    port.release();
  }

  /** Fires an output of one of this mod's entities, or one that this mod declared. */
  export function output(
    entity: Entity,
    name: string,
    value: string = "",
    activator: Entity = Entity.NONE,
  ): void {
    const port = Utf8.of(name);
    const text = Utf8.of(value);
    host.ioFireOutput(
      entity.id,
      port.pointer,
      port.length,
      text.pointer,
      text.length,
      activator.id,
    );
    port.release();
  }

  /** How many more inputs and outputs the mod may fire this tick. */
  export function firesLeft(): i32 {
    return host.ioLeft();
  }

  /** The entities that this mod's overlays placed with that name, or matching `name*`. */
  export function find(pattern: string): Entity[] {
    const text = Utf8.of(pattern);
    host.instancesFind(text.pointer, text.length, RESULT);
    const found = resultHandles<Entity>();
    text.release();
    return found;
  }
}
