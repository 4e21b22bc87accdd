import {
  between,
  flag,
  nonNegative,
  object,
  optional,
  positive,
  quadruple,
  quantity,
  ratio,
  required,
  table,
  wholeNumber,
} from "./building-blocks.ts";
import { contentHeader, origin } from "./envelope.ts";
import { localName } from "./identifiers.ts";

const tyre = object({
  lat: required(quadruple(quantity), "The Magic Formula's [B, C, D, E] for cornering."),
  long: required(quadruple(quantity), "The Magic Formula's [B, C, D, E] for driving and braking."),
  loadSens: optional(quantity, "How fast grip falls as load rises."),
});

const nitro = object({
  forceMul: required(positive, "Multiplies the driving force."),
  topMul: required(positive, "Multiplies the top speed."),
  drainS: required(positive, "How long a full charge lasts."),
  rechargeS: required(positive, "How long it takes to refill."),
});

const assists = object({
  steerSpeedLock: optional(nonNegative, "The lock is divided by 1 + speed × this, in s/m."),
  steerRateRads: optional(positive, "How fast the wheels turn, in rad/s."),
  steerReturnRads: optional(positive, "How fast they centre, in rad/s."),
  yawDamp: optional(between(0, 5), "How strongly a spin is damped."),
  handbrakeRearGrip: optional(ratio, "Multiplies rear grip under the handbrake."),
  handbrakeGripReturnS: optional(nonNegative, "How long that grip takes to return."),
  yawCapRads: optional(positive, "The fastest spin allowed, in rad/s."),
  rolloverGuard: optional(flag, "Resists rolling over."),
  brakeRampS: optional(nonNegative, "How long the brakes take to reach full force."),
  abs: optional(flag, "Stops the wheels locking."),
  tcs: optional(flag, "Stops the wheels spinning."),
  governorMs: optional(positive, "No drive at or above this speed, in m/s."),
  nitro: optional(nitro, "A boost."),
});

export const handling = object({
  ...contentHeader("handling"),
  origin,
  tyres: required(table(localName, tyre, { maxProperties: 64 }), "Tyre curves, by name."),
  blendBelowMs: optional(nonNegative, "Below this speed, tyres do not slip. The default is 3 m/s."),
  substeps: optional(wholeNumber(1, 16), "Tyre steps in a tick. The default is 4."),
  assists: optional(assists, "Driving aids."),
});
