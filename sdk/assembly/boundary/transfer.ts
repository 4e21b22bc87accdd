// Strings and lists, to and from the host.
import { Scratch } from "./scratch";

/** Where the host writes the address and length of a list or string that it returns. */
export const RESULT: usize = memory.data(8, 4);

export function resultPointer(): usize {
  return load<usize>(RESULT);
}

export function resultLength(): i32 {
  return load<i32>(RESULT, 4);
}

/** A list of ids, as entities or anything else that is only an id. */
export function resultHandles<Handle>(): Handle[] {
  const handles = new Array<Handle>(resultLength());
  for (let index = 0; index < handles.length; index++) {
    handles[index] = changetype<Handle>(load<u32>(resultPointer() + 4 * index));
  }
  return handles;
}

export function resultText(): string {
  const text = String.UTF8.decodeUnsafe(resultPointer(), resultLength());
  Scratch.rewind(resultPointer());
  return text;
}

export function resultTexts(): string[] {
  const pairs = resultPointer();
  const texts = new Array<string>(resultLength());
  for (let index = 0; index < texts.length; index++) {
    const pair = pairs + 8 * index;
    texts[index] = String.UTF8.decodeUnsafe(load<usize>(pair), load<usize>(pair, 4));
  }
  Scratch.rewind(pairs);
  return texts;
}

/** A string as UTF-8, in scratch memory. */
@unmanaged
export class Utf8 {
  length!: i32;

  static of(text: string): Utf8 {
    // No UTF-16 code unit takes more than three bytes.
    const utf8 = changetype<Utf8>(Scratch.allocate(offsetof<Utf8>() + 3 * text.length));
    const units = changetype<usize>(text);
    const mode = String.UTF8.ErrorMode.REPLACE;
    utf8.length = String.UTF8.encodeUnsafe(units, text.length, utf8.pointer, false, mode) as i32;
    return utf8;
  }

  @inline get pointer(): usize {
    return changetype<usize>(this) + offsetof<Utf8>();
  }

  /** Frees it, and whatever was taken from scratch memory since. */
  release(): void {
    Scratch.rewind(changetype<usize>(this));
  }
}
