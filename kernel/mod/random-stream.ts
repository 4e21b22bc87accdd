import { sha256 } from "@noble/hashes/sha2.js";

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** xoshiro128** 1.1, by David Blackman and Sebastiano Vigna. */
export class RandomStream {
  readonly state: Int32Array;

  constructor(state: ArrayLike<number>) {
    this.state = Int32Array.from(state);
  }

  /** Streams with different names are independent. */
  static named(...name: string[]): RandomStream {
    const digest = sha256(new TextEncoder().encode(JSON.stringify(name)));
    return new RandomStream(new Int32Array(digest.slice(0, 16).buffer));
  }

  nextWord(): number {
    const state = this.state;
    const result = Math.imul(rotateLeft(Math.imul(state[1], 5), 7), 9);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotateLeft(state[3], 11);
    return result >>> 0;
  }

  /** From 0 up to but not including 1, with 53 random bits. */
  nextFraction(): number {
    const high = this.nextWord() >>> 5;
    const low = this.nextWord() >>> 6;
    return (high * 0x400_0000 + low) / 0x20_0000_0000_0000;
  }
}
