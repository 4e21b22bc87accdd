import { damage, Entity, lastRowOfOwner, Player, physics, present, Quota, Vec3 } from "modyard/sdk";
import { Charges, Dynamics, Explosive, Particles, Sounds, Targets } from "../generated";
import { Admissions } from "../kindling/admissions";
import { light } from "../kindling/kindle";
import { ENGULFING } from "./hearth";
import { middleOf } from "./sections";

/** A thing that is not `explosive` spends this share of its fuel, for so much blast from each kilogram. */
const SPENT_SHARE: f32 = 0.25;
const BLAST_JKG: f32 = 80_000;
const FEEBLEST_J: f32 = 10_000;
/** For the cube root of its energy, so 2 MJ reaches 6 m. */
const REACH_M: f32 = 0.048;
const FURTHEST_M: f32 = 20;
/** Of its energy, for a thing at its heart: what harms it, and what throws it. */
const HARMING_SHARE: f32 = 0.05;
const THROWING_SHARE: f32 = 0.003;
const FASTEST_THROW_MS: f32 = 12;
/** To a player at its heart, who has 1,000 J of health. */
const PLAYER_HARM_J: f32 = 1500;
/** What is nearer than this share of its reach is in the fireball. */
const FIREBALL_SHARE: f32 = 0.5;
const FIREBALL_FLAME: f32 = 0.3;
const FLASH = new Vec3(1, 0.7, 0.35);
/** Each time that this runs. Blasts wait their turn, and things past the limit are spared. */
const BLASTS_PER_OWNER: i32 = 1;
const TARGETS_PER_OWNER: i32 = 24;

export function detonate(charges: Charges, targets: Targets): void {
  const blasts = new Quota(BLASTS_PER_OWNER);
  let admissions: Admissions | null = null;
  while (charges.next()) {
    if (!charges.isPrimed || charges.sections === 0 || !blasts.take(charges.entity)) continue;
    charges.isPrimed = false;
    const energyJ = spend(charges);
    if (energyJ < FEEBLEST_J) continue;
    if (!admissions) admissions = Admissions.of(charges);
    const blast = new Blast(charges.entity, middleOf(charges), energyJ, admissions);
    blast.show();
    blast.strikeThings(targets);
    blast.strikePlayers();
  }
}

function spend(charge: Charges): f32 {
  const entity = charge.entity;
  const heldJ = Explosive.isOn(entity) ? Explosive.of(entity).energyJ : 0;
  if (heldJ > 0) {
    Explosive.of(entity).energyJ = 0;
    return heldJ;
  }
  const spent = SPENT_SHARE * charge.fuelLeft;
  charge.fuelLeft -= spent;
  return spent * charge.fuelKg * BLAST_JKG;
}

class Blast {
  private readonly reachM: f32;

  constructor(
    private readonly source: Entity,
    private readonly heart: Vec3,
    private readonly energyJ: f32,
    private readonly admissions: Admissions,
  ) {
    this.reachM = min(REACH_M * Mathf.cbrt(energyJ), FURTHEST_M);
  }

  show(): void {
    Particles.fireball.burst(this.heart);
    Particles.sparks.burst(this.heart);
    Sounds.blast.play(this.heart);
    present.light(this.heart.add(Vec3.UP), FLASH, 1000, 6 * this.reachM);
  }

  strikeThings(targets: Targets): void {
    this.strike(this.source, Vec3.UP, 1);
    light(this.admissions, this.source, ENGULFING);
    const quota = new Quota(TARGETS_PER_OWNER);
    for (let row = 0; row < targets.length; row++) {
      const target = targets.at(row);
      const isFar =
        max(abs(target.positionX - this.heart.x), abs(target.positionZ - this.heart.z)) >
        this.reachM;
      if (isFar || target.entity === this.source) continue;
      const middle = target.position.addScaled(Vec3.UP, 0.5);
      if (middle.distanceTo(this.heart) >= this.reachM) continue;
      if (!quota.take(target.entity)) row = lastRowOfOwner(targets, row);
      else this.reach(target.entity, middle);
    }
  }

  strikePlayers(): void {
    const players = Player.all();
    for (let index = 0; index < players.length; index++) {
      const nearness = this.nearnessOf(players[index].position.add(Vec3.UP));
      if (nearness > 0) damage.deal(players[index].entity, PLAYER_HARM_J * nearness);
    }
  }

  private reach(target: Entity, middle: Vec3): void {
    const nearness = this.nearnessOf(middle);
    if (nearness === 0) return;
    const outwards = middle.subtract(this.heart).normalised();
    this.strike(target, outwards.addScaled(Vec3.UP, 0.7).normalised(), nearness * nearness);
    if (nearness > 1 - FIREBALL_SHARE) light(this.admissions, target, FIREBALL_FLAME);
  }

  private strike(target: Entity, way: Vec3, share: f32): void {
    if (!damage.mayDeal(target) || !physics.mayPush(target)) return;
    damage.deal(target, HARMING_SHARE * this.energyJ * share);
    const massKg = Dynamics.of(target).massKg;
    if (massKg === 0) return;
    const speedMs = sqrt<f32>((2 * THROWING_SHARE * this.energyJ * share) / massKg);
    physics.push(target, way, massKg * min(speedMs, FASTEST_THROW_MS));
  }

  /** From 1 at its heart to 0 at its edge, and 0 behind the base world's walls. */
  private nearnessOf(point: Vec3): f32 {
    const distanceM = point.distanceTo(this.heart);
    if (distanceM >= this.reachM) return 0;
    const between = physics.ray(this.heart, point.subtract(this.heart), distanceM, this.source);
    return between.hit && between.entity.isNone ? 0 : 1 - distanceM / this.reachM;
  }
}
