// A class's `vehicle` and `vpart` components, and a placed vehicle's `kv.build`.
import {
  annotate,
  between,
  choice,
  flag,
  list,
  matching,
  nonNegative,
  object,
  optional,
  pair,
  positive,
  quantity,
  range,
  ratio,
  required,
  set,
  table,
  triple,
} from "./building-blocks.ts";
import { direction, position } from "./geometry.ts";
import { dispensableReference, localName, reference } from "./identifiers.ts";

const steeringAngle = annotate(between(-1.5708, 1.5708), {
  expected: "an angle in radians, from -π/2 to π/2",
});

const suspension = object(
  {
    restM: required(positive, "How far the hub hangs below its mount with no load."),
    travelM: required(nonNegative, "How far it compresses."),
    stiffnessNpm: required(positive, "Its spring rate, in N/m."),
    dampingNspm: required(nonNegative, "Its damping in compression, in N·s/m."),
    reboundNspm: optional(nonNegative, "Its damping in rebound. The default is dampingNspm."),
    antiRollNpm: optional(nonNegative, "Newtons per metre of difference across the axle."),
    maxN: optional(positive, "The most force that it gives."),
  },
  {
    retired: {
      stiffnessNm: 'Use "stiffnessNpm".',
      dampingNsm: 'Use "dampingNspm".',
      antiRollNm: 'Use "antiRollNpm".',
    },
  },
);

const wheel = object({
  part: required(localName, "Its part. The joint between that and the chassis is its mount."),
  radiusM: required(positive, "Its radius."),
  widthM: optional(positive, "Its width."),
  steer: optional(steeringAngle, "Its full lock, in radians. 0 is fixed."),
  drive: required(ratio, "Its share of the engine's torque."),
  brake: required(ratio, "Its share of the brakes' torque."),
  handbrake: optional(flag, "The handbrake acts on it."),
  tyre: required(localName, "A key of the handling preset's `tyres`."),
  suspension: required(suspension, "Its spring and damper."),
});

const engine = object({
  torque: required(
    list(pair(nonNegative), { minItems: 1, maxItems: 64 }),
    "[rpm, N·m], by rising rpm.",
  ),
  inertiaKgM2: required(positive, "Of its rotating parts."),
  idleRpm: required(nonNegative, "Its speed with no throttle."),
  redlineRpm: required(positive, "Its highest working speed."),
  limiterRpm: optional(positive, "Where its power is cut."),
  brakeNm: optional(nonNegative, "Engine braking."),
  electric: optional(
    flag,
    "It draws through `systems.power`, and is as strong as its `powered` allows.",
  ),
});

const gearbox = object({
  ratios: required(list(positive, { minItems: 1, maxItems: 32 }), "Forward gears, first to top."),
  reverse: required(quantity, "The reverse ratio."),
  final: required(positive, "The final drive ratio."),
  shiftS: required(nonNegative, "How long a change takes."),
  auto: required(flag, "It changes gear by itself."),
});

const coupling = {
  type: required(choice(["open", "locked", "lsd"]), "lsd is limited-slip."),
  bias: optional(positive, "A limited-slip differential's torque bias ratio."),
};

const diff = object({
  ...coupling,
  frontShare: optional(ratio, "With all-wheel drive, the front axle's share."),
  front: optional(object(coupling), "The front axle's, if it is of another type."),
  rear: optional(object(coupling), "The rear axle's, if it is of another type."),
  centre: optional(object(coupling), "The one between the axles, if it is of another type."),
});

const brakes = object({
  maxNm: required(nonNegative, "The total at the wheels, split by their shares."),
  handbrakeNm: optional(nonNegative, "The total over the handbrake's wheels."),
});

const door = object({
  part: required(localName, "Its part, which things pass through while it is open."),
  side: required(choice(["left", "right"]), "Looking along -z."),
  slide: required(position, "How far it moves to open, in metres."),
});

const rail = object({
  bogiesM: required(pair(quantity), "Where its two bogies are along its length."),
  tractionN: required(nonNegative, "Its greatest pull."),
  brakeN: required(nonNegative, "Its greatest braking force."),
  lengthM: optional(positive, "Over its couplers. The default is 1.5 times its bogies' spacing."),
  powerW: optional(positive, "At the rail. It limits the pull at speed."),
  topMs: optional(positive, "It pulls no more from this speed. The default is 22."),
  rolling: optional(ratio, "Its rolling resistance over its weight. The default is 0.003."),
  doors: optional(list(door, { maxItems: 8 }), "They open at stations."),
});

const blade = object({
  part: required(localName, "A part that is drawn turning."),
  hub: required(position, "What it turns about."),
  axis: required(direction, "Anticlockwise, seen from the tip of this."),
});

const rotor = object({
  liftN: optional(nonNegative, "Its greatest lift. The default is 1.8 times its weight."),
  spoolS: optional(positive, "From still to full speed. The default is 3."),
  climbMs: optional(positive, "Its rate of climb and of descent. The default is 8."),
  tiltRad: optional(between(0, 1), "How far it tilts. The default is 0.45."),
  yawRads: optional(nonNegative, "How fast it turns. The default is 1.5."),
  topMs: optional(positive, "Its level speed at full tilt. The default is 35."),
  blades: optional(list(blade, { maxItems: 8 }), "Its rotors."),
});

const boat = object({
  thrustN: required(nonNegative, "Its greatest thrust."),
  rudderRad: required(steeringAngle, "Its rudder's full lock."),
});

const interior = object({
  name: required(localName, 'Such as "upper_deck".'),
  min: required(position, "Its lowest corner."),
  max: required(position, "Its highest corner."),
});

const TABLE = { maxProperties: 64 };
const fits = required(
  set(localName, { maxItems: 64 }),
  "Tags. A slot takes a part that shares one.",
);
const statPath = matching("[A-Za-z][A-Za-z0-9_.*/-]*", 'a stat\'s path like "gearbox.final"');

export const vehicle = object({
  base: required(choice(["wheeled", "twowheel", "rail", "boat", "rotor"]), "How it moves."),
  handling: optional(reference("handling"), "Its tyres and assists. Required with wheels."),
  chassis: required(localName, "The part that the others hang from."),
  com: optional(position, "Its centre of mass, in the chassis's frame."),
  wheels: optional(
    list(wheel, { minItems: 1, maxItems: 16 }),
    "Required for wheeled and twowheel.",
  ),
  engine: optional(engine, "What drives the wheels."),
  clutch: optional(
    object({ maxNm: required(positive, "The most torque that it passes.") }),
    "Its clutch.",
  ),
  gearbox: optional(gearbox, "Its gears."),
  diff: optional(diff, "Its differentials: one for each driven axle, and one between them."),
  brakes: optional(brakes, "Its brakes."),
  dragM2: optional(
    nonNegative,
    "Its frontal area times its drag coefficient. The default comes from its track.",
  ),
  rail: optional(rail, "Required for rail."),
  rotor: optional(rotor, "How a rotor flies."),
  boat: optional(boat, "Required for boat, as is `systems.buoyancy`."),
  interior: optional(list(interior, { maxItems: 32 }), "Volumes whose occupants move with it."),
  slots: optional(table(localName, object({ fits }), TABLE), "Where upgrades go."),
  tune: optional(table(statPath, range(quantity), TABLE), "By stat, the range that may be tuned."),
});

export const vehiclePart = object({
  slot: required(localName, "The slot that it is made for."),
  fits,
  mods: required(table(statPath, nonNegative, TABLE), "By stat, a multiplier."),
});

export const vehicleBuild = object({
  slots: optional(table(localName, dispensableReference("class"), TABLE), "By slot, an upgrade."),
  paint: optional(triple(ratio), "Its colour, in linear RGB."),
  livery: optional(dispensableReference("decal"), "Drawn over the paint."),
  tune: optional(
    table(statPath, quantity, TABLE),
    "By stat, a value. Clamped to the class's range.",
  ),
});
