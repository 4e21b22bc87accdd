// A base world and its registry: the buildings and places that overlays anchor to.

import { SNAKE_CASE } from "../grammar.ts";
import { meshPath } from "./asset-paths.ts";
import {
  between,
  choice,
  constant,
  flag,
  list,
  matching,
  nonNegative,
  object,
  optional,
  pair,
  quantity,
  ratio,
  required,
  set,
  tagged,
  text,
  triple,
} from "./building-blocks.ts";
import { contentHeader, fileHeader, origin, prose } from "./envelope.ts";
import { coordinate, length, position, rotation } from "./geometry.ts";
import { hash, idOf, instanceOrRegistryId, reference, registryId } from "./identifiers.ts";
import { overlayEntry } from "./overlay.ts";

const route = object({
  from: required(registryId, "The junction or station where it starts."),
  to: required(registryId, "The one where it ends."),
  path: required(list(position, { minItems: 2, maxItems: 4096 }), "Its centre line, end to end."),
  widthM: optional(length, "From kerb to kerb."),
  oneWay: optional(flag, "Traffic goes only from its start to its end."),
});

export const registryEntry = object({
  id: required(registryId, "Stable across rebuilds of the base world."),
  kind: required(
    matching(SNAKE_CASE, 'a snake_case word like "building"', 64),
    'What it is, such as "building", "face" or "junction".',
  ),
  position: required(position, "The point that anchored offsets start from."),
  name: optional(text(), "What people call it."),
  footprint: optional(
    list(pair(coordinate), { minItems: 3, maxItems: 4096 }),
    "A building's outline, as [x, z] corners in world metres.",
  ),
  heightM: optional(between(0, 2000), "A building's height above its position."),
  route: optional(route, "Where a road, a path or a railway runs."),
  leasable: optional(flag, "Any mod's mission may lease it."),
});

export const registryAlias = object({
  old: required(registryId, "The id that a rebuild retired."),
  new: required(set(registryId, { maxItems: 256 }), "What took its place. Empty if nothing did."),
  why: required(
    choice(["split", "merge", "redraw", "demolished", "face-renumber"]),
    "What happened.",
  ),
  build: required(hash, "The registry that retired it."),
  at: required(text(), "When."),
  weights: optional(list(nonNegative, { maxItems: 256 }), "Each new id's share of the old."),
  xform: optional(triple(quantity), "How the anchor moved: [dx m, dz m, rotation rad]."),
});

const physmat = optional(reference("physmat"), "What it is made of.");

const ground = object({
  physmat,
  colour: optional(triple(ratio), "In linear RGB. Left out, the client chooses."),
});

const baseCollider = tagged("shape", [
  object({
    shape: constant("box", "A box."),
    centre: required(position, "Its middle."),
    dims: required(triple(length), "Its full extents, in metres."),
    rot: optional(rotation, "Its rotation about its centre."),
    physmat,
  }),
  object({
    shape: constant("hull", "The smallest convex solid round some points."),
    points: required(list(position, { minItems: 4, maxItems: 256 }), "In world metres."),
    physmat,
  }),
  object({
    shape: constant("trimesh", "Triangles from a glTF file."),
    mesh: required(meshPath, "A glTF file in this mod."),
    node: required(text(), "The node that holds the triangles."),
    physmat,
  }),
]);

const spawnPoint = object({
  position: required(position, "Where the player's feet are."),
  yawRad: optional(quantity, "Anticlockwise from north, seen from above."),
});

export const base = object({
  ...contentHeader("base"),
  origin,
  title: required(text(), "Shown to players."),
  attribution: optional(prose, "The credit that the map's sources ask for."),
  ground: optional(ground, "An endless plane at y = 0."),
  scenery: optional(set(meshPath, { maxItems: 1024 }), "Drawn as they are, at the origin."),
  colliders: optional(list(baseCollider, { maxItems: 65_536 }), "What is solid and never moves."),
  spawns: optional(list(spawnPoint, { maxItems: 256 }), "Where players arrive."),
  respawnBelowM: optional(
    coordinate,
    "A player who sinks below this height is put back on firm ground. The default is -100.",
  ),
  registry: optional(list(registryEntry), "The buildings and places that overlays anchor to."),
  entries: optional(list(overlayEntry), 'The generated layer. Its instance ids start with "gen#".'),
  aliases: optional(list(registryAlias), "Retired registry ids. Only append to this."),
});

export const registryAliases = object({
  ...fileHeader("reg-alias"),
  base: required(idOf("base"), "The base world whose ids these are."),
  entries: required(list(registryAlias), "Retired registry ids. Only append to this."),
});

export const quarantine = object({
  ...fileHeader("quarantine"),
  build: required(hash, "The registry that they no longer fit."),
  items: required(
    list(
      object({
        source: required(text(1024), "Where the entry came from."),
        key: required(instanceOrRegistryId, "What it was attached to."),
        reason: required(prose, "Why it was set aside."),
        suggest: optional(set(registryId), "Ids that it might move to."),
      }),
    ),
    "Entries set aside because their anchor is gone.",
  ),
});
