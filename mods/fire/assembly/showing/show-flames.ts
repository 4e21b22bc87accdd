import { Audience, clamp, damage, lastRowOfOwner, present, Quota, random, Vec3 } from "modyard/sdk";
import { middleOf, placeOf, reachOf } from "../burning/sections";
import { Particles, Shown, ShownRow, Sounds } from "../generated";

/** A column of smoke is a landmark, so it is shown from much further than the flames. */
const SMOKE_SEEN_M: f32 = 500;
const FLAMES_SEEN_M: f32 = 200;
const HEARD_M: f32 = 40;
const SHOWN_PER_OWNER: i32 = 32;
/** Flames and smoke look their largest from this much heat. */
const GREAT_SECTION_W: f32 = 1_500_000;
const GREAT_FIRE_W: f32 = 5_000_000;
const GLOW = new Vec3(1, 0.42, 0.1);

export function showFlames(fires: Shown): void {
  if (fires.length === 0) return;
  const audience = new Audience();
  const quota = new Quota(SHOWN_PER_OWNER);
  for (let row = 0; row < fires.length; row++) {
    const fire = fires.at(row);
    if (!fire.isAlight || fire.sections === 0) continue;
    if (!audience.isWithin(SMOKE_SEEN_M, fire.position)) continue;
    if (quota.take(fire.entity)) show(fire, audience);
    else row = lastRowOfOwner(fires, row);
  }
}

function show(fire: ShownRow, audience: Audience): void {
  const isSeen = audience.isWithin(FLAMES_SEEN_M, fire.position);
  const flames = fire.flames;
  const fullW = (fire.kgPerS * fire.joulesPerKg) / (fire.sections as f32);
  const radiusM: f32 = 0.8 * reachOf(fire);
  const rise = Vec3.UP.scale(fire.heightM / 4);
  let totalW: f32 = 0;
  for (let section = 0; section < fire.sections; section++) {
    const powerW = flames.get(section) * fullW;
    totalW += powerW;
    if (powerW === 0 || !isSeen) continue;
    const place = placeOf(fire, section as f32).add(rise);
    Particles.flame.stream(place, Vec3.UP, strengthOf(powerW, GREAT_SECTION_W), radiusM);
  }
  if (totalW === 0) return;

  const strength = strengthOf(totalW, GREAT_FIRE_W);
  const above = middleOf(fire).addScaled(Vec3.UP, fire.heightM / 2 + strength);
  Particles.smoke.stream(above, Vec3.UP, strength, radiusM);
  if (!isSeen) return;
  present.light(above, GLOW, strength * random.between(375, 500), strength * 16 + 8);
  if (audience.isWithin(HEARD_M, fire.position) && damage.mayDeal(fire.entity))
    Sounds.crackle.loop(fire.entity, strength);
}

/** A flame's height goes as its power to the 2/5. */
function strengthOf(powerW: f32, greatW: f32): f32 {
  return clamp(Mathf.pow(powerW / greatW, 0.4), 0.1, 1);
}
