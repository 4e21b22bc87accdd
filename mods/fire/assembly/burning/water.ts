import { physics, Vec3, world } from "modyard/sdk";
import { Blazes, Buoyancy, Fields, Wet } from "../generated";
import { middleOf } from "./sections";

/** A thing that is doused cannot catch for this long. */
export const SOAKED_S: f32 = 180;
/** Nothing catches under this much. That is stricter than life, so that a shower changes the game. */
const STOPS_CATCHING_MMH: f32 = 1;
/** A thing that is as wet as it can be without that must be this much hotter to catch. */
const DAMPNESS_K: f32 = 200;
/** With this share of it under water, it is as if in a rain that no flame outlasts for a step. */
const DROWNING_SHARE: f32 = 0.3;
const DROWNING_MMH: f32 = 5000;
const HIGHEST_ROOF_M: f32 = 40;
/** In `burn`'s runs. */
const LOOKS_UP_EVERY: u32 = 8;

/** The water that reaches one thing. */
export class Water {
  private rainMmH: f32 = 0;
  private film: f32 = 0;
  private readonly skyMmH: f32 = Fields.rain.background;
  private readonly isAnySpray: bool =
    Fields.spray.places().length > 0 || Fields.spray.background > 0;
  private readonly run: u32;

  constructor(private readonly dt: f32) {
    this.run = world.tick() / (Mathf.round(60 * dt) as u32);
  }

  fallOn(thing: Blazes, isNew: bool): void {
    const entity = thing.entity;
    thing.soakedS = max<f32>(thing.soakedS - this.dt, 0);
    if (this.skyMmH > 0 && (isNew || (this.run + entity.id) % LOOKS_UP_EVERY === 0)) {
      const top = middleOf(thing).addScaled(Vec3.UP, thing.heightM / 2);
      thing.isSheltered = physics.ray(top, Vec3.UP, HIGHEST_ROOF_M, entity).hit;
    }
    this.rainMmH = thing.isSheltered ? 0 : this.skyMmH;
    if (Buoyancy.of(entity).submerged > DROWNING_SHARE) this.rainMmH = DROWNING_MMH;
    this.film = Wet.of(entity).amount;
  }

  mmHAt(place: Vec3): f32 {
    return this.isAnySpray ? this.rainMmH + Fields.spray.sample(place) : this.rainMmH;
  }

  /** How much hotter than its `ignitionC` the thing must be, under so much water. */
  hindranceK(mmH: f32): f32 {
    if (mmH >= STOPS_CATCHING_MMH) return Infinity;
    return DAMPNESS_K * max(mmH / STOPS_CATCHING_MMH, this.film);
  }
}
