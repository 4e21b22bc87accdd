// A class's `components`. The structured ones are checked here, and any other against the fields
// of its component document.
import Type, { type Static } from "typebox";
import type { StructuredComponent } from "../structured-components.ts";
import {
  annotate,
  anything,
  between,
  choice,
  flag,
  list,
  nonNegative,
  object,
  optional,
  positive,
  ratio,
  required,
  table,
  triple,
  wholeNumber,
} from "./building-blocks.ts";
import { body, outfit } from "./characters.ts";
import { direction, position } from "./geometry.ts";
import { camelName, localName, vocabularyName } from "./identifiers.ts";
import { vehicle, vehiclePart } from "./vehicle.ts";

const light = object({
  type: optional(choice(["point", "spot"]), "The default is point."),
  colour: optional(triple(ratio), "In linear RGB. The default is white."),
  lumens: optional(nonNegative, "Its brightness."),
  rangeM: optional(positive, "How far it reaches."),
  coneDeg: optional(between(0, 180), "A spot's full angle, in degrees."),
  offset: optional(position, "Where it is, in its part's frame."),
  direction: optional(direction, "Where a spot points. The default is down."),
  part: optional(localName, "The part that it moves with. The default is the first."),
});

const seat = object({
  pos: required(position, "Where the occupant is."),
  facing: required(direction, "Which way the occupant faces."),
  pose: required(choice(["sit", "drive", "ride", "stand", "lie"]), "How the occupant is posed."),
  part: optional(localName, "The part that it moves with. The default is the first."),
  driver: optional(flag, "Its occupant has the controls."),
  exposure: optional(choice(["enclosed", "open"]), "Whether the weather reaches the occupant."),
  exit: optional(position, "Where the occupant gets out."),
});

const weapon = object({
  kind: required(localName, 'Such as "melee".'),
  energyJ: required(nonNegative, "The damage of a hit."),
  impulseNs: required(nonNegative, "The push of a hit."),
  rangeM: required(positive, "How far it reaches."),
  pellets: optional(wholeNumber(1, 256), "Projectiles in a shot."),
  magazine: optional(wholeNumber(1, 10_000), "Shots before it reloads."),
  lethality: required(choice(["lethal", "less_lethal"]), "Whether it can kill."),
});

const structured = object({
  light: optional(light, "It gives light."),
  seat: optional(list(seat, { maxItems: 256 }), "Where players can sit or stand in it."),
  smart_object: optional(table(camelName, anything), "What townsfolk can do with it."),
  vehicle: optional(vehicle, "It can be driven."),
  vpart: optional(vehiclePart, "It is an upgrade for vehicles."),
  weapon: optional(weapon, "It is a weapon. Validated, but not yet run."),
  body: optional(body, "It is a character."),
  outfit: optional(outfit, "What the character wears."),
} satisfies Record<StructuredComponent, unknown>);

const SYSTEM_ATTRIBUTES = ["heatCapacity", "ignitionC", "fuelKg", "power", "buoyancy", "sail"];

export const classComponents = Type.Unsafe<Static<typeof structured> & Record<string, object>>({
  ...structured,
  propertyNames: annotate(vocabularyName, { not: { enum: SYSTEM_ATTRIBUTES } }),
  additionalProperties: { type: "object" },
  maxProperties: 64,
  retired: Object.fromEntries(SYSTEM_ATTRIBUTES.map((name) => [name, 'Move it to "systems".'])),
});
