import { RayHit, Vec3 } from "modyard/sdk";
import { Fields } from "../generated";

/** For a material that does not say. */
const WET_GRIP: f32 = 0.7;
const ICE_GRIP: f32 = 0.15;

/** How much a material's grip falls when it is wet, and when it is icy. */
class Weathering {
  constructor(
    readonly wet: f32,
    readonly icy: f32,
  ) {}
}

const weatherings = new Map<u32, Weathering>();

function weatheringOf(ground: RayHit): Weathering {
  const material = ground.material;
  if (weatherings.has(material.handle)) return weatherings.get(material.handle);
  const wet = material.number("/wetGripMul", WET_GRIP);
  const weathering = new Weathering(wet, material.number("/iceGripMul", ICE_GRIP));
  // A quarantined mod's documents read as empty, but only for a while.
  if (material.has("/friction")) weatherings.set(material.handle, weathering);
  return weathering;
}

/** The `wet` and `ice` fields under every wheel, sampled together. A wheel's number is its ray's. */
export class Surfaces {
  private points: Float32Array = new Float32Array(0);
  private wet: Float32Array = new Float32Array(0);
  private ice: Float32Array = new Float32Array(0);

  begin(wheels: i32): void {
    if (wheels === this.wet.length) return;
    this.points = new Float32Array(2 * wheels);
    this.wet = new Float32Array(wheels);
    this.ice = new Float32Array(wheels);
  }

  place(wheel: i32, point: Vec3): void {
    this.points[2 * wheel] = point.x;
    this.points[2 * wheel + 1] = point.z;
  }

  sample(): void {
    Fields.wet.sampleAll(this.points, this.wet);
    Fields.ice.sampleAll(this.points, this.ice);
  }

  frictionUnder(wheel: i32, ground: RayHit): f32 {
    const wet = this.wet[wheel];
    const ice = this.ice[wheel];
    if (wet === 0 && ice === 0) return ground.friction;
    const weathering = weatheringOf(ground);
    const whenWet: f32 = 1 + wet * (weathering.wet - 1);
    return ground.friction * (whenWet + ice * (weathering.icy - whenWet));
  }
}
