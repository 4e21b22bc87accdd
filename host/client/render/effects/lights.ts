// A fixed pool of lights goes to the nearest sources: changing their number recompiles every shader.
import { Group, MathUtils, Matrix4, PointLight, SpotLight, Vector3 } from "three";
import type { Colour, Held } from "../../../../kernel/present/effects.ts";
import type { Placed } from "../motion/things.ts";

export const LIGHT_POOL = { points: 4, spots: 3 };
/** Far dimmer than real daylight, so that lamps show by day. */
const LUX_PER_UNIT = 40;
const MAX_CANDELAS = 3000;
const MAX_RANGE_M = 100;
const SIGHT_M = 80;

interface Source {
  position: Vector3;
  colour: Colour;
  candelas: number;
  rangeM: number;
  spot?: { direction: Vector3; halfAngleRad: number };
}

function sourceOn(placed: Placed, tick: number, viewpoint: Vector3): Source | undefined {
  const { look, root } = placed;
  const light = look?.source.components?.light;
  if (!look || !light || !root.hasPose) return undefined;
  if (root.at(tick).position.distanceTo(viewpoint) > SIGHT_M + look.radiusM) return undefined;
  const { colour = [1, 1, 1], lumens = 800, rangeM = 15, coneDeg = 90 } = light;
  const part = Math.max(0, look.source.parts?.findIndex(({ name }) => name === light.part) ?? 0);
  const frame = placed.matrixOf(part, tick, new Matrix4()).clone();
  frame.multiply(look.partFrames[part] ?? new Matrix4());
  const position = new Vector3(...(light.offset ?? [0, 0, 0])).applyMatrix4(frame);
  if (light.type !== "spot") return { position, colour, candelas: lumens / (4 * Math.PI), rangeM };

  const halfAngleRad = MathUtils.degToRad(Math.max(coneDeg, 1) / 2);
  const steradians = 2 * Math.PI * (1 - Math.cos(halfAngleRad));
  const direction = new Vector3(...(light.direction ?? [0, -1, 0])).transformDirection(frame);
  const spot = { direction, halfAngleRad };
  return { position, colour, candelas: lumens / steradians, rangeM, spot };
}

function assign(pool: (PointLight | SpotLight)[], sources: Source[], viewpoint: Vector3): void {
  const distanceOf = ({ position }: Source): number => position.distanceTo(viewpoint);
  const nearest = sources.sort((a, b) => distanceOf(a) - distanceOf(b));
  // Each fades as it nears the distance of the first that missed out, so that none pops.
  const next = nearest[pool.length];
  const cutM = Math.min(SIGHT_M, next ? Math.max(distanceOf(next), 10) : SIGHT_M);
  for (const [rank, light] of pool.entries()) {
    const source = nearest[rank];
    light.intensity = 0;
    if (!source) continue;
    const share = 1 - MathUtils.smoothstep(distanceOf(source), 0.75 * cutM, cutM);
    light.intensity = (share * Math.min(source.candelas, MAX_CANDELAS)) / LUX_PER_UNIT;
    light.position.copy(source.position);
    light.color.setRGB(...source.colour);
    light.distance = MathUtils.clamp(source.rangeM, 0.01, MAX_RANGE_M);
    if (!(light instanceof SpotLight && source.spot)) continue;
    light.angle = source.spot.halfAngleRad;
    light.target.position.addVectors(source.position, source.spot.direction);
  }
}

export class Lights {
  readonly group = new Group();
  readonly points = Array.from({ length: LIGHT_POOL.points }, () => new PointLight());
  readonly spots = Array.from({ length: LIGHT_POOL.spots }, () => new SpotLight());

  constructor() {
    for (const spot of this.spots) spot.penumbra = 0.6;
    this.group.add(...this.points, ...this.spots, ...this.spots.map(({ target }) => target));
  }

  update(things: Iterable<Placed>, held: readonly Held[], tick: number, viewpoint: Vector3): void {
    const [points, spots]: Source[][] = [[], []];
    for (const placed of things) {
      const source = sourceOn(placed, tick, viewpoint);
      if (source) (source.spot ? spots : points).push(source);
    }
    for (const effect of held) {
      if (effect.kind !== "light") continue;
      const { position, colour, intensity, rangeM } = effect;
      points.push({ position: new Vector3(...position), colour, candelas: intensity, rangeM });
    }
    assign(this.points, points, viewpoint);
    assign(this.spots, spots, viewpoint);
  }
}
