import Type from "typebox";
import { DEFAULT_CEILINGS, type ModLimits } from "../limits.ts";
import { DESCRIPTORS, type Rating } from "../rules.ts";
import { publicKey } from "./approvals.ts";
import { list, object, optional, required, set, text, wholeNumber } from "./building-blocks.ts";
import { fileHeader } from "./envelope.ts";
import { hash, idOf, modId } from "./identifiers.ts";
import { capabilities, version } from "./mod.ts";

function numbersNamed<T>(names: readonly string[], value: Type.TInteger) {
  return Type.Unsafe<T>(object(Object.fromEntries(names.map((name) => [name, value]))));
}

const lockedMod = object({
  id: required(modId, "The mod's id."),
  version: required(version, "The version chosen."),
  source: required(text(1024), "Where it was found."),
  hash: required(hash, "Of its packed mod.json, which lists every file's hash."),
  publisher: optional(publicKey, "For a mod from the hub, the key that signed it."),
  capabilities: required(capabilities, "Asked for and, where that is needed, granted."),
  provides: required(set(text()), "The core names that it claims and was granted."),
  limits: required(
    numbersNamed<ModLimits>(Object.keys(DEFAULT_CEILINGS), wholeNumber(0)),
    "What it may use.",
  ),
  settings: required(hash, "Of its settings' values, as canonical JSON."),
});

export const lock = object({
  ...fileHeader("lock"),
  world: required(
    object({
      base: required(idOf("base"), "The base world."),
      build: required(hash, "Of the base world's file."),
      registry: required(hash, "Of the registry's file."),
      rules: required(hash, "Of the expanded rules and `rewards`, as canonical JSON."),
    }),
    "What the mods stand on.",
  ),
  engine: required(version, "The engine's version."),
  priceTable: required(wholeNumber(1), "The version of the fuel prices."),
  maxInstances: required(wholeNumber(0), "How many private mission instances may run at once."),
  rating: required(numbersNamed<Rating>(DESCRIPTORS, wholeNumber(0, 3)), "The world's rating."),
  mods: required(list(lockedMod), "Every mod in the world."),
  order: required(set(modId), "The load order."),
  ids: required(hash, "Of the id table, as canonical JSON."),
});
