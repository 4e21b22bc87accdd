// A lap of twelve blocks of the town, along the crowns of its streets, and how to drive round it.
import type { World } from "../../../host/runtime/world.ts";
import { rotationOf, wrapAngle, yawOf } from "../../../kernel/space/angles.ts";
import { add, lengthOf, rotate, scale, subtract } from "../../../kernel/space/pose.ts";

/** Junctions, clockwise from the north-west. */
const CORNERS = [
  [-290, 0, 35],
  [58, 0, 35],
  [58, 0, 231],
  [-290, 0, 231],
];
const SIDES = CORNERS.map((from, index) => {
  const way = subtract(CORNERS[(index + 1) % CORNERS.length], from);
  return { from, lengthM: lengthOf(way), heading: scale(way, 1 / lengthOf(way)) };
});
export const LAP_M = SIDES.reduce((sum, { lengthM }) => sum + lengthM, 0);

export function onCircuit(alongM: number) {
  let leftM = alongM % LAP_M;
  for (const { from, lengthM, heading } of SIDES) {
    if (leftM < lengthM) {
      return { position: add(from, scale(heading, leftM)), heading, toCornerM: lengthM - leftM };
    }
    leftM -= lengthM;
  }
}

export function placeOnCircuit({ editor, state }: World, alongM: number, owner?: string): number {
  const { position, heading } = onCircuit(alongM);
  return editor.place("ncl:vehicle/hatch", {
    owner,
    instanceId: `bench#${state.entities.nextId}`,
    components: { transform: { position, rotation: rotationOf(yawOf(heading)) } },
  });
}

export const GLANCE_TICKS = 3;
const [TOP_MS, CORNER_MS] = [13, 5];
const LEAST_GAP_M = 10;

const clamp = (value: number, min = 0) => Math.min(1, Math.max(min, value));

export class CircuitDriver {
  readonly car: number;
  /** How far round it has come, over all laps. */
  alongM: number;
  readonly #world: World;

  constructor(world: World, car: number, alongM: number) {
    this.#world = world;
    this.car = car;
    this.alongM = alongM;
  }

  /** The controls that keep it on the circuit, and behind the one ahead. */
  glance(ahead: CircuitDriver) {
    const { pose, velocity } = this.#world.state.physics.part(this.car);
    const awayM = (alongM: number) => lengthOf(subtract(onCircuit(alongM).position, pose.position));
    while (
      awayM(this.alongM + 0.5) < awayM(this.alongM) ||
      awayM(this.alongM + 6) < awayM(this.alongM)
    ) {
      this.alongM += 0.5;
    }
    const speedMs = lengthOf(velocity);
    const aim = subtract(onCircuit(this.alongM + 6 + 0.6 * speedMs).position, pose.position);
    const yawRad = yawOf(rotate(pose.rotation, [0, 0, -1]));
    const offRad = wrapAngle(yawOf(aim) - yawRad);
    const brakingM = Math.max(0, onCircuit(this.alongM).toCornerM - 14);
    const gapM = (((ahead.alongM - this.alongM) % LAP_M) + LAP_M) % LAP_M;
    const wantedMs = Math.min(
      Math.abs(offRad) > 0.15 ? CORNER_MS : TOP_MS,
      Math.sqrt(CORNER_MS ** 2 + 6 * brakingM),
      Math.max(0, gapM - LEAST_GAP_M) / 1.2,
    );
    const pedals = [
      clamp((wantedMs - speedMs) / 3),
      speedMs > 1 ? clamp((speedMs - wantedMs - 0.5) / 2) : 0,
    ];
    const move = [clamp(-1.6 * offRad, -1), 0];
    return { kind: "controls", move, pedals, yawRad, pitchRad: 0 };
  }
}
