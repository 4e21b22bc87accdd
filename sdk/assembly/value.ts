import { Vec3 } from "./vec3";

enum Shape {
  Absent,
  Flag,
  Number,
  Text,
  List,
  Object,
}

const NOTHING: usize = memory.data<u32>([0, 0, 4, 0]);
const HEADER_BYTES: usize = 16;

function padded(units: i32): usize {
  return ((units + 1) & ~1) * 2;
}

function isSameText(start: usize, units: i32, text: string): bool {
  if (units !== text.length) return false;
  for (let index = 0; index < units; index++) {
    if (load<u16>(start + 2 * index) !== load<u16>(changetype<usize>(text) + 2 * index))
      return false;
  }
  return true;
}

/**
 * A piece of a document, from `Document.read`. Looking inside it calls no host and makes no garbage.
 * What is missing, or of another type, reads as empty. It lasts as a `Vec3` does.
 */
@final
@unmanaged
export class Value {
  private shape!: Shape;
  private keyUnits!: i32;
  private words!: i32;
  /** A number's bits, or else a length. */
  private content!: i32;

  /** False for what is missing or null. */
  get exists(): bool {
    return this.shape !== Shape.Absent;
  }

  /** How many items a list has, or members an object. */
  get length(): i32 {
    return this.shape >= Shape.List ? this.content : 0;
  }

  /** Its name in the object that holds it. */
  get key(): string {
    return String.UTF16.decodeUnsafe(this.keyStart, 2 * this.keyUnits);
  }

  /** Whether it is true, or a number other than 0. */
  get flag(): bool {
    return this.number() !== 0;
  }

  /** Empty unless it is text. */
  get text(): string {
    return this.shape === Shape.Text ? String.UTF16.decodeUnsafe(this.body, 2 * this.content) : "";
  }

  /** A list's first three numbers. */
  get vector(): Vec3 {
    return new Vec3(this.at(0).number(), this.at(1).number(), this.at(2).number());
  }

  /** True is 1. For any other type it gives `otherwise`. */
  number(otherwise: f32 = 0): f32 {
    const isNumber = this.shape === Shape.Number || this.shape === Shape.Flag;
    return isNumber ? reinterpret<f32>(this.content) : otherwise;
  }

  /** Whether it is that text, which is cheaper than comparing `text`. */
  is(text: string): bool {
    return this.shape === Shape.Text && isSameText(this.body, this.content, text);
  }

  /** An object's member. */
  get(key: string): Value {
    let member = changetype<Value>(this.body);
    for (let left = this.shape === Shape.Object ? this.content : 0; left > 0; left--) {
      if (isSameText(member.keyStart, member.keyUnits, key)) return member;
      member = member.following;
    }
    return changetype<Value>(NOTHING);
  }

  /** A list's item, or an object's member in the order of their keys. It steps over those before. */
  at(index: i32): Value {
    if ((index as u32) >= (this.length as u32)) return changetype<Value>(NOTHING);
    let item = changetype<Value>(this.body);
    for (let left = index; left > 0; left--) item = item.following;
    return item;
  }

  @inline private get keyStart(): usize {
    return changetype<usize>(this) + HEADER_BYTES;
  }

  @inline private get body(): usize {
    return this.keyStart + padded(this.keyUnits);
  }

  @inline private get following(): Value {
    return changetype<Value>(changetype<usize>(this) + 4 * this.words);
  }
}
