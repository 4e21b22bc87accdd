// Components, fields and events: the typed, bounded data through which mods meet.
import Type from "typebox";
import { VALUE_TYPES } from "../values.ts";
import {
  between,
  choice,
  flag,
  matching,
  nonNegative,
  object,
  optional,
  required,
  set,
  table,
  wholeNumber,
} from "./building-blocks.ts";
import { contentHeader, prose } from "./envelope.ts";
import { camelName } from "./identifiers.ts";
import { io } from "./io.ts";

const enumValue = matching("[a-z][A-Za-z0-9_]*", "a camelCase or snake_case word", 64);

const anyValue = Type.Unsafe<boolean | number | string | number[]>({
  type: ["boolean", "number", "string", "array"],
  items: { type: "number" },
  expected: "true, false, a number, text or a list of numbers",
});

export const valueSpec = object({
  type: required(choice(VALUE_TYPES), "An int or a float has 32 bits."),
  default: optional(
    anyValue,
    'Without it: false, the value in bounds nearest zero, identity, none, the first value or "".',
  ),
  min: optional(Type.Number(), "For int, float, double and each number of a vec3 or floats."),
  max: optional(Type.Number(), "For int, float, double and each number of a vec3 or floats."),
  values: optional(
    set(enumValue, { minItems: 1, maxItems: 256 }),
    "An enum's values. One is stored as its position, so only append.",
  ),
  length: optional(wholeNumber(1, 64), "How many numbers it has. Required for floats."),
  maxBytes: optional(wholeNumber(1, 256), "A string's size in UTF-8. Required for a string."),
  description: optional(prose, "What it means, with its unit."),
});

const fields = optional(
  table(camelName, valueSpec, { maxProperties: 64 }),
  "Its values, 1,024 bytes in all.",
);

export const component = object({
  ...contentHeader("component"),
  fields,
  allows: optional(
    set(choice(["force", "kinematic", "joint", "damage", "io", "present"])),
    "What a class that carries it lets the provider do to its entities.",
  ),
  io: optional(io, "Inputs and outputs that it adds to the classes that carry it."),
  world: optional(flag, "The world entity carries it: a mod's durable globals."),
  cosmetic: optional(flag, "Outside the state hash. Only `post` systems may use it."),
  fuelPerCarrier: optional(
    wholeNumber(0, 1_000_000),
    "Added to the provider's budget for each other mod's entity whose class carries it.",
  ),
  readWith: optional(choice(["clock.read"]), "A capability that a mod needs to read or write it."),
  reserved: optional(flag, "For `core` only: the kernel's own, which no mod may provide."),
});

const cellValue = between(-3e38, 3e38);

export const field = object({
  ...contentHeader("field"),
  cellM: required(between(0.25, 1024), "The side of a cell."),
  default: optional(cellValue, "The value of a cell that nothing has written."),
  min: required(cellValue, "The lowest value of a cell."),
  max: required(cellValue, "The highest value of a cell."),
  contributions: optional(
    object({
      max: required(nonNegative, "The most that one mod may add to a cell in a tick."),
      rangeM: required(between(0, 64), "How far from what it controls a mod may add."),
    }),
    "Lets other mods add to it. Without this, only the provider writes.",
  ),
});

export const event = object({
  ...contentHeader("event"),
  fields,
  open: optional(flag, "Any mod may raise it, not only its provider."),
  reserved: optional(flag, "For `core` only: raised by the kernel alone."),
});
