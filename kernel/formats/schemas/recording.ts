import {
  constant,
  either,
  list,
  nonNegative,
  object,
  optional,
  quantity,
  required,
  text,
  wholeNumber,
} from "./building-blocks.ts";
import { fileHeader } from "./envelope.ts";
import { hash } from "./identifiers.ts";
import { lock } from "./lock.ts";

const clock = object({
  epoch: required(quantity, "The world's time at `startTick`, in seconds since 1970 UTC."),
  timeScale: required(nonNegative, "World seconds in a real second."),
  weatherSeed: required(quantity, "The weather's seed."),
  weatherMode: required(text(), "Where the weather comes from."),
});

const keyframe = object({
  tick: required(wholeNumber(0), "When it was taken."),
  blob: required(hash, "Of the stored state."),
});

const streams = object({
  inputs: required(hash, "Of the players' inputs."),
  authEvents: required(hash, "Of the server's events."),
  checksums: optional(hash, "Of the state hashes."),
});

const player = object({
  slot: required(wholeNumber(0), "The player's number in the streams."),
  account: optional(text(), "Who it was."),
});

export const recording = object({
  ...fileHeader("recording"),
  lock: required(either({ type: "object" }, lock, hash), "The lock that it needs, or its hash."),
  seed: required(text(), "The world's seed."),
  tickHz: constant(60, "Ticks in a second."),
  startTick: required(wholeNumber(0), "Its first tick."),
  clock: required(clock, "The world's clock."),
  keyframes: required(list(keyframe), "States to seek to."),
  streams: required(streams, "What happened between them."),
  players: required(list(player), "Who took part."),
  engineBuild: required(text(), "The engine that made it."),
});
