const SLOTS = 256;
const LONGEST_BYTES = 48;
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** A mod passes the same few names in every tick, and finding one again is far cheaper than decoding it. */
export class TextCache {
  /** Only ASCII can be found again, since only its bytes are its characters' codes. */
  readonly #texts: string[] = new Array(SLOTS).fill("");

  /** The range has been checked. Throws `TypeError` if it is not UTF-8. */
  decode(bytes: Uint8Array, start: number, length: number): string {
    if (length > LONGEST_BYTES) return decoder.decode(bytes.subarray(start, start + length));
    let hash = length;
    for (let at = start; at < start + length; at++) hash = (Math.imul(hash, 31) + bytes[at]) | 0;
    const slot = Math.imul(hash, 0x9e37_79b1) >>> 24;
    if (!spells(bytes, start, length, this.#texts[slot])) {
      this.#texts[slot] = decoder.decode(bytes.subarray(start, start + length));
    }
    return this.#texts[slot];
  }
}

function spells(bytes: Uint8Array, start: number, length: number, text: string): boolean {
  if (text.length !== length) return false;
  for (let index = 0; index < length; index++) {
    const byte = bytes[start + index];
    if (byte > 0x7f || byte !== text.charCodeAt(index)) return false;
  }
  return true;
}
