import Type, { type Static } from "typebox";
import {
  CONTENT_ID,
  INSTANCE_ID,
  INSTANCE_NAME,
  MAX_INSTANCE_ID_LENGTH,
  MOD_ID,
  REGISTRY_ID,
} from "../grammar.ts";
import { meshPath } from "./asset-paths.ts";
import {
  annotate,
  anything,
  choice,
  constant,
  either,
  flag,
  having,
  list,
  matching,
  nonNegative,
  object,
  optional,
  positive,
  quadruple,
  required,
  set,
  table,
  tagged,
  text,
} from "./building-blocks.ts";
import { contentHeader, origin } from "./envelope.ts";
import { coordinate, position, rotation } from "./geometry.ts";
import {
  camelName,
  hash,
  instanceId,
  instanceOrRegistryId,
  localName,
  modId,
  reference,
  registryId,
} from "./identifiers.ts";
import { connection, WITH_PARAM } from "./io.ts";
import { vehicleBuild } from "./vehicle.ts";

export const resetPolicy = object({
  mode: required(choice(["never", "ttl", "session", "wipe"]), "When the change is undone."),
  ttlS: optional(positive, "Seconds until then. Required for ttl."),
  regrow: optional(
    choice(["instant", "eased"]),
    "How the original comes back. Validated, but not yet drawn.",
  ),
  easeS: optional(nonNegative, "Seconds that an eased regrowth takes."),
});

const rot = optional(rotation, "Left out, it is not turned.");

const anchored = object({
  reg: required(
    matching(`${REGISTRY_ID}|${WITH_PARAM}`, 'a registry id like "NZ2694265221"'),
    "The registry entry that it is anchored to.",
  ),
  offset: required(position, "Metres from the anchor, along the world's axes."),
  rot,
});

const absolute = object(
  { world: required(position, "Metres from the origin: x east, y up, z south."), rot },
  { expected: 'an object with "world", or with "reg" and "offset"' },
);

export const location = either({ anyOf: [having("reg"), having("offset")] }, anchored, absolute);

const author = optional(text(), "Who made it. The host sets this.");
const reset = optional(resetPolicy, "When it is undone.");

const keyvalues = Type.Unsafe<{ build?: Static<typeof vehicleBuild> } & Record<string, unknown>>({
  ...table(camelName, anything, { maxProperties: 256 }),
  properties: { build: required(vehicleBuild, "A vehicle's upgrades, paint and tuning.") },
});

/** What `place` sets and `modify` may change. */
const placement = {
  variant: optional(localName, "One of the class's variants."),
  name: optional(
    matching(INSTANCE_NAME, 'a name of letters, digits, "_", "." or "-"', 64),
    "What connections call it. Several instances may share a name.",
  ),
  kv: optional(keyvalues, "Values for the class's keyvalues."),
  conns: optional(list(connection, { maxItems: 256 }), "What its outputs trigger."),
  parent: optional(instanceId, "The instance that it moves with."),
  reset,
};

const place = object({
  op: constant("place", "Adds an instance."),
  iid: required(instanceId, 'This document\'s id, "#" and a slug. Saves use it, so keep it.'),
  class: required(reference("class"), "What to place."),
  at: required(location, "Where: in the world, or anchored to a registry entry."),
  ...placement,
  leasable: optional(flag, "Any mod's mission may lease it."),
  origin,
  author,
});

const FIXED = "An entry's identity cannot be modified. Remove the instance and place another.";
const retired = { iid: FIXED, op: FIXED };

const changes = object(
  {
    class: optional(reference("class"), "Another class."),
    at: optional(location, "Another location."),
    ...placement,
  },
  { retired },
);

const modify = object({
  op: constant("modify", "Changes an instance or a registry entry. A later layer wins per field."),
  target: required(instanceOrRegistryId, "What to change. Another's must be in `touches`."),
  set: optional(changes, "New values. On another's instance, only at, variant, kv and reset."),
  unset: optional(
    set(choice(Object.keys(placement) as (keyof typeof placement)[], { retired })),
    "Fields to clear.",
  ),
  reset,
});

const remove = object({
  op: constant("remove", "Takes away an instance, a weld or a link."),
  target: required(instanceId, "What to remove. Another's must be in `touches`."),
  reset,
});

const facade = either({ type: "string", pattern: "^sha256:" }, hash, reference("surfmat"));

const building = object({
  op: constant("building", "Changes how a building looks."),
  reg: required(registryId, "The building. It must be in `touches`."),
  model: optional(meshPath, "A mesh to draw instead."),
  facade: optional(table(registryId, facade), "By face, a surface or an image's hash."),
  reset,
});

const terrain = object({
  op: constant("terrain", 'Reshapes or paints the ground. Needs "terrain" in `touches`.'),
  stamp: required(
    object({
      bbox: required(
        annotate(quadruple(coordinate), { expected: "four numbers, [minX, minZ, maxX, maxZ]" }),
        "The area: [minX, minZ, maxX, maxZ].",
      ),
      heightDelta: optional(hash, "The hash of a height map."),
      paint: optional(hash, "The hash of a paint map."),
    }),
    "The change.",
  ),
  reset,
});

const joinId = required(instanceId, "Its own id, by which it can be removed.");
const end = required(instanceId, "An instance. Another's must be in `touches`.");

const weld = object({
  op: constant("weld", "Fixes two instances together where they stand."),
  iid: joinId,
  a: end,
  b: required(
    matching(`${INSTANCE_ID}|@world`, 'an instance id or "@world"', MAX_INSTANCE_ID_LENGTH),
    'Another instance, or "@world".',
  ),
  partA: optional(localName, "A part of a's class. The default is its first."),
  partB: optional(localName, "A part of b's class. The default is its first."),
  breakForce: optional(positive, "Newtons. Left out, no force breaks it."),
  breakTorque: optional(positive, "Newton-metres. Left out, no torque breaks it."),
  author,
  reset,
});

const link = object({
  op: constant("link", "Joins two power ports."),
  iid: joinId,
  a: end,
  b: end,
  portA: optional(localName, "One of a's `systems.power.ports`. The default is its first."),
  portB: optional(localName, "One of b's `systems.power.ports`. The default is its first."),
  author,
  reset,
});

export const overlayEntry = tagged("op", [place, modify, remove, building, terrain, weld, link]);

export const overlay = object({
  ...contentHeader("overlay"),
  layer: required(
    choice(["generated", "overlay", "canonical", "proposed", "personal", "session"]),
    'Later layers win. A mod ships only "overlay".',
  ),
  author,
  mod: optional(modId, "The mod that holds it."),
  requires: optional(
    set(matching(`${MOD_ID}|${CONTENT_ID}`, "a mod's id or a document's")),
    "Mods or documents that it needs. If one is of an absent optional mod, it is left out.",
  ),
  entries: required(list(overlayEntry), "The changes, in order."),
});
