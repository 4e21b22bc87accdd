import { MAX_KEYVALUE_ITEMS } from "../params.ts";
import { HALF_TURN_RAD } from "../space.ts";
import { meshPath } from "./asset-paths.ts";
import {
  annotate,
  anything,
  between,
  choice,
  flag,
  list,
  matching,
  nonNegative,
  object,
  optional,
  positive,
  quantity,
  range,
  required,
  set,
  table,
  text,
  triple,
  wholeNumber,
} from "./building-blocks.ts";
import { classComponents } from "./class-components.ts";
import { contentHeader, exportable, origin, prose } from "./envelope.ts";
import { direction, length, lods, position, rotation } from "./geometry.ts";
import {
  camelName,
  dispensableReference,
  hash,
  localName,
  pascalName,
  reference,
} from "./identifiers.ts";
import { io, paramType } from "./io.ts";
import { temperature } from "./materials.ts";
import { resetPolicy } from "./overlay.ts";

const collider = object({
  shape: required(choice(["hull", "box", "sphere", "capsule", "trimesh"]), "Its shape."),
  hulls: optional(text(), "The glTF node that holds a hull's or trimesh's geometry."),
  dims: optional(
    list(length, { minItems: 1, maxItems: 3 }),
    "Metres. A box: [x, y, z] in full. A sphere: [radius]. A capsule: [radius, tip to tip].",
  ),
  offset: optional(position, "Its centre in the part's frame."),
  rot: optional(rotation, "Its rotation in the part's frame."),
});

export const part = object({
  name: required(localName, 'Unique in the class. A lone part is usually "root".'),
  node: required(text(), "The glTF node that moves with it."),
  physmat: optional(reference("physmat"), "Its material. The default is the surface's."),
  surf: optional(reference("surfmat"), "Its surface."),
  mass: optional(positive, "Kilograms. The default comes from its volume and density."),
  collider: required(collider, "Its shape in the physics."),
  health: optional(positive, "Joules that it absorbs before its joints break."),
});

const angleLimits = range(
  annotate(between(-HALF_TURN_RAD, HALF_TURN_RAD), {
    expected: "an angle in radians, from -π to π",
  }),
);

const jointEnd = matching("[A-Za-z0-9][A-Za-z0-9_.-]*|@world", 'a part\'s name or "@world"', 64);

const motor = object({
  speed: required(quantity, "Radians a second for a hinge; metres a second for a slider."),
  maxForce: optional(nonNegative, "Newton-metres for a hinge; newtons for a slider."),
});

export const joint = object({
  a: required(jointEnd, 'A part, or "@world".'),
  b: required(jointEnd, 'Another part, or "@world".'),
  type: required(choice(["fixed", "hinge", "ball", "slider", "rope", "keepupright"]), "Its type."),
  anchor: required(position, "Where it is, in the class's frame."),
  axis: optional(direction, "What a hinge turns about, or a slider moves along."),
  limits: optional(range(quantity), "Radians for a hinge; metres for a slider or a rope."),
  angLimits: optional(triple(angleLimits), "A ball joint's limits about x, y and z, in radians."),
  breakForce: optional(positive, "Newtons. Left out, no force breaks it."),
  breakTorque: optional(positive, "Newton-metres. Left out, no torque breaks it."),
  motor: optional(motor, "Drives a hinge or a slider."),
  onBreak: optional(pascalName, "The output fired when it breaks. Naming it here declares it."),
});

export const keyvalue = object({
  type: required(paramType, "What it holds."),
  array: optional(flag, "It holds a list of that type."),
  default: optional(anything, "Its value unless a placement sets one."),
  min: optional(quantity, "For int and float, and each element of a list."),
  max: optional(quantity, "For int and float, and each element of a list."),
  minItems: optional(wholeNumber(0, MAX_KEYVALUE_ITEMS), "The shortest that a list may be."),
  maxItems: optional(wholeNumber(1, MAX_KEYVALUE_ITEMS), "The longest that a list may be."),
  unit: optional(text(32), "Shown beside it in editors."),
  description: optional(prose, "What it means."),
});

const power = object({
  role: required(choice(["source", "conductor", "consumer"]), "Its place in the power graph."),
  drawW: optional(nonNegative, "What a consumer draws."),
  supplyW: optional(
    nonNegative,
    "What a source supplies, or the most that pickups draw from a conductor.",
  ),
  ports: optional(
    set(localName, { maxItems: 64 }),
    "What an overlay's `link` can join. " +
      'One named "mains" is plugged in where it stands, unless a link uses it.',
  ),
});

const buoyancy = object(
  {
    pontoons: optional(
      list(position, { minItems: 1, maxItems: 64 }),
      "Where it samples water. The default is in each eighth of it.",
    ),
    volumeM3: optional(
      positive,
      "The water that it displaces when under. The default is what its colliders enclose.",
    ),
    fillM3s: optional(nonNegative, "How fast it floods."),
  },
  { retired: { fillRate: 'Use "fillM3s".' } },
);

const sail = object({
  areaM2: required(positive, "The area that the wind pushes."),
  drag: required(nonNegative, "Its drag coefficient."),
  attach: optional(localName, "The part that is pushed."),
});

const systemsAttributes = object({
  heatCapacity: optional(positive, "J/K for the whole entity. The default comes from its parts."),
  ignitionC: optional(temperature, "The temperature at which it catches fire."),
  fuelKg: optional(nonNegative, "How much of it can burn."),
  power: optional(power, "How it takes part in the power graph. It then carries `powered`."),
  buoyancy: optional(buoyancy, "How it floats."),
  sail: optional(sail, "How it catches the wind."),
});

const destructible = object(
  {
    mode: required(choice(["gibs", "voxel", "prefractured", "none"]), "What breaking leaves."),
    health: required(positive, "Joules that it absorbs before it breaks and fires OnBroken."),
    gibs: optional(list(dispensableReference("class"), { maxItems: 64 }), "What replaces it."),
    voxel: optional(hash, "The hash of its voxel model."),
    spawnOnBreak: optional(dispensableReference("class"), "Spawned where it broke."),
    reset: optional(
      resetPolicy,
      "When a placed one that has been damaged or broken is made whole.",
    ),
  },
  { retired: { onBreak: 'Use "spawnOnBreak".' } },
);

const variant = object({
  surf: optional(table(localName, reference("surfmat")), "By part, another surface."),
  mesh: optional(meshPath, "Another mesh."),
});

const TABLE = { maxProperties: 256 };

export const entityClass = object({
  ...contentHeader("class"),
  origin,
  exportable,
  extends: optional(
    set(reference("class"), { maxItems: 16 }),
    "Its parents, applied in order after core:entity. Each ancestor applies once.",
  ),
  abstract: optional(flag, "It can be extended but not placed. Not inherited."),
  sim: optional(
    choice(["deterministic", "authoritative", "owned", "cosmetic"]),
    "Who simulates its body: every peer, the server, the nearest player, or each client for show.",
  ),
  motion: optional(
    choice(["dynamic", "static", "kinematic"]),
    "What moves its parts: forces (the default), nothing, or writes to its transform.",
  ),
  fused: optional(
    flag,
    "Its parts move as one body until they break off. " +
      "Those on joints that can move are not solid until then.",
  ),
  variants: optional(table(localName, variant, TABLE), "Looks that a placement can choose."),
  lods: optional(lods, "Its meshes, nearest first."),
  parts: optional(list(part, { maxItems: 128 }), "Its rigid bodies."),
  joints: optional(list(joint, { maxItems: 256 }), "What holds its parts together."),
  components: optional(classComponents, "The components that it carries, with their values."),
  io: optional(io, "Its inputs and outputs."),
  keyvalues: optional(table(camelName, keyvalue, TABLE), "What a placement may set in `kv`."),
  systems: optional(systemsAttributes, "What heat, fire, power, water and wind read."),
  destructible: optional(destructible, "How it breaks."),
});
