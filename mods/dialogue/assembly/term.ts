import { Value } from "modyard/sdk";
import { effort } from "./effort";

/** A fact's name or value in 64 bits: text's hash, or else a number's bits. True is 1. */
export type Term = u64;

export const ABSENT: Term = 0;
const IS_NUMBER: u64 = 1 << 32;
const IS_TEXT: u64 = 1 << 63;
const FNV_BASIS: u64 = ((0xcbf29ce4 as u64) << 32) | 0x84222325;
const MIXER: u64 = ((0xbf58476d as u64) << 32) | 0x1ce4e5b9;
const FUEL_PER_LETTER = 60;

/** FNV-1a. */
export function textTerm(text: string): Term {
  let hash: u64 = FNV_BASIS;
  for (let index = 0; index < text.length; index++) {
    hash = (hash ^ text.charCodeAt(index)) * 0x100000001b3;
  }
  effort.add(text.length * FUEL_PER_LETTER);
  return hash | IS_TEXT;
}

export function numberTerm(value: f32): Term {
  // Adding zero makes -0 the same as 0.
  return IS_NUMBER | reinterpret<u32>(value + 0);
}

/** NaN, which fails every comparison, unless it is a number. */
export function numberIn(term: Term): f32 {
  return term >> 32 === 1 ? reinterpret<f32>(term as u32) : NaN;
}

export function valueTerm(value: Value): Term {
  const number = value.number(NaN);
  return F32.isNaN(number) ? textTerm(value.text) : numberTerm(number);
}

/** Spreads a term's bits, so that terms which differ a little give unrelated results. */
export function scrambled(term: Term): u32 {
  return (((term ^ (term >> 29)) * MIXER) >> 32) as u32;
}
