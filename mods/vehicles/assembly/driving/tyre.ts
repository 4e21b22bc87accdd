// A tyre is far too stiff to step explicitly. So each substep reads its curve at the present slip,
// treats that as a damper between tread and ground, and solves for where the two end up.
import { clamp, limit } from "modyard/sdk";
import { GRAVITY_MS2 } from "../units";
import { Chassis } from "./chassis";
import { Wheel } from "./wheel";

/** A flat tyre's grip, as a share of a sound one's. */
const FLAT_GRIP: f32 = 0.45;
const LEAST_SLIP: f32 = 0.001;

/** Sizes the friction ellipse. A harder-pressed tyre grips more, but less than in proportion. */
export function findGrip(wheel: Wheel, shareKg: f32, multiplier: f32): void {
  const tyre = wheel.spec.tyre;
  const overload = wheel.loadN / (shareKg * GRAVITY_MS2) - 1;
  const sensitivity = clamp(1 - tyre.loadSensitivity * overload, 0.3, 1.5);
  const pressure: f32 = wheel.isFlat ? FLAT_GRIP : 1;
  const gripN = wheel.loadN * wheel.friction * sensitivity * pressure * multiplier;
  wheel.gripAlongN = gripN * tyre.along.peak;
  wheel.gripAcrossN = gripN * tyre.across.peak;
}

export function readSlip(wheel: Wheel, chassis: Chassis, blendBelowMs: f32, h: f32): void {
  if (wheel.gripAlongN === 0 || wheel.gripAcrossN === 0) {
    wheel.slip = wheel.slipAlong = wheel.biteAlong = wheel.biteAcross = wheel.groundMs = 0;
    wheel.heaviness = wheel.inertiaKgM2;
    return;
  }
  const along = wheel.spec.tyre.along;
  const across = wheel.spec.tyre.across;
  const groundMs = wheel.along.speedMs(chassis);
  // Slip is a ratio to the ground's speed, which must not be let near zero.
  const referenceMs = max(abs(groundMs), blendBelowMs);
  const peakAlongMs = along.peakSlip * referenceMs;
  const peakAcrossMs = across.peakSlip * referenceMs;
  const slipAlong = (wheel.spinRads * wheel.radiusM - groundMs) / peakAlongMs;
  const slipAcross = wheel.across.speedMs(chassis) / peakAcrossMs;
  // Both curves are read at the combined slip, which keeps the force within the ellipse.
  const slip = max(sqrt(slipAlong * slipAlong + slipAcross * slipAcross), LEAST_SLIP);
  // Towards a standstill a tyre that is not sliding gives less and less, and at last not at all.
  const give = min<f32>(max(abs(groundMs) / referenceMs, slip * slip), 1) * slip;
  const alongNs = wheel.gripAlongN * along.shareAt(slip) * h;
  const acrossNs = wheel.gripAcrossN * across.shareAt(slip) * h;
  wheel.biteAlong = alongNs / (alongNs * wheel.along.ease + give * peakAlongMs);
  wheel.biteAcross = acrossNs / (acrossNs * wheel.across.ease + give * peakAcrossMs);
  wheel.heaviness = wheel.inertiaKgM2 + wheel.biteAlong * wheel.radiusM * wheel.radiusM;
  wheel.groundMs = groundMs;
  wheel.slipAlong = slipAlong;
  wheel.slip = slip;
}

/** A brake takes up to its impulse off the momentum, and never reverses it. */
function braked(wheel: Wheel, momentumNms: f32): f32 {
  return momentumNms - limit(momentumNms, wheel.brakeNms);
}

/** How it would end the substep after a drive impulse, if its tyre held. */
export function spinAfter(wheel: Wheel, driveNms: f32): f32 {
  const fromGroundNms = wheel.biteAlong * wheel.radiusM * wheel.groundMs;
  const momentumNms = wheel.inertiaKgM2 * wheel.spinRads + fromGroundNms + driveNms;
  return braked(wheel, momentumNms) / wheel.heaviness;
}

/** Turns the wheel through one substep, and passes its tyre's forces to the chassis. */
export function roll(wheel: Wheel, chassis: Chassis, h: f32): void {
  let alongNs: f32 = 0;
  if (wheel.biteAlong > 0) {
    wheel.groundMs = wheel.along.speedMs(chassis);
    alongNs = wheel.biteAlong * (spinAfter(wheel, wheel.driveNms) * wheel.radiusM - wheel.groundMs);
    const acrossNs = -wheel.biteAcross * wheel.across.speedMs(chassis);
    const usedAlong = alongNs / (wheel.gripAlongN * h);
    const usedAcross = acrossNs / (wheel.gripAcrossN * h);
    const excess = max<f32>(sqrt(usedAlong * usedAlong + usedAcross * usedAcross), 1);
    alongNs /= excess;
    wheel.along.push(chassis, alongNs);
    wheel.across.push(chassis, acrossNs / excess);
  }
  const inertiaKgM2 = wheel.inertiaKgM2;
  const momentumNms = inertiaKgM2 * wheel.spinRads + wheel.driveNms - alongNs * wheel.radiusM;
  wheel.spinRads = braked(wheel, momentumNms) / inertiaKgM2;
}
