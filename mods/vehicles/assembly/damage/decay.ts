// Keeps `wreck` up to date. Fire and heat are other mods' business: they read `wreck`, and answer
// through `temperature`, `OnIgnite` and `OnExtinguish`.
import { Controls, catalogue, damage, Entity, io, ramp, world } from "modyard/sdk";
import {
  Bodywork,
  Fill,
  Machines,
  OnExtinguish,
  OnIgnite,
  OnWreckStage,
  OnWreckStageStage,
  Temperature,
  Wreck,
  WreckStage,
} from "../generated";

/** As shares of its class's health. */
const SMOKING_BELOW: f32 = 0.5;
const BURNING_BELOW: f32 = 0.2;
/** A fire takes this share of its class's health each second. */
const BURN_RATE: f32 = 0.01;
const SMOKING_POWER: f32 = 0.75;
const UNCOOLED_W: f32 = 30_000;
/** An engine starts to fail at the first, and seizes at the second. */
const OVERHEATED_C: f32 = 115;
const SEIZED_C: f32 = 160;
/** Likewise, as shares of its `fill`. */
const SPLUTTERING: f32 = 0.05;
const DROWNED: f32 = 0.15;

const OUTPUTS = ["", "OnSmoking", "OnBurning", "OnWrecked"];

export function decay(machines: Machines, lit: OnIgnite, doused: OnExtinguish, dt: f32): void {
  let lastClass: u32 = 0;
  let fullHp: f32 = 0;
  while (machines.next()) {
    const machine = machines.entity;
    // Rows come class by class.
    const machineClass = catalogue.classOf(machine);
    if (machineClass.handle !== lastClass) fullHp = machineClass.number("/components/health/hp");
    lastClass = machineClass.handle;
    if (fullHp === 0) continue;
    const stage = stageOf(machines, machines.hp / fullHp);
    if (stage !== machines.stage) enter(machines, stage);
    if (stage === WreckStage.Burning) damage.deal(machine, min<f32>(fullHp, 1e15) * BURN_RATE * dt);

    const isRunning = machines.radiatorHoled && !Controls.of(machine).player.isNone;
    machines.heatW = isRunning && machines.power > 0 ? UNCOOLED_W : 0;
    const cool = ramp(Temperature.of(machine).celsius, SEIZED_C, OVERHEATED_C);
    machines.power = powerAt(stage) * cool * ramp(Fill.of(machine).amount, DROWNED, SPLUTTERING);
  }
  while (lit.next()) setFire(lit.entity, true);
  while (doused.next()) setFire(doused.entity, false);
}

function setFire(machine: Entity, isAlight: bool): void {
  if (!Wreck.isOn(machine) || !damage.mayDeal(machine)) return;
  const bodywork = Bodywork.addTo(machine);
  bodywork.isAlight = isAlight;
  bodywork.isDoused = !isAlight;
}

function stageOf(machine: Machines, health: f32): WreckStage {
  if (health <= 0) return WreckStage.Wrecked;
  const bodywork = Bodywork.of(machine.entity);
  if (bodywork.isAlight || (health < BURNING_BELOW && !bodywork.isDoused))
    return WreckStage.Burning;
  return health < SMOKING_BELOW ? WreckStage.Smoking : WreckStage.Sound;
}

function powerAt(stage: WreckStage): f32 {
  if (stage === WreckStage.Wrecked) return 0;
  return stage === WreckStage.Sound ? 1 : SMOKING_POWER;
}

/** It waits its turn if the mod can announce no more in this tick. */
function enter(machine: Machines, stage: WreckStage): void {
  if (world.eventsLeft() === 0 || io.firesLeft() === 0) return;
  machine.stage = stage;
  OnWreckStage.raise(machine.entity, stage as i32 as OnWreckStageStage);
  if (stage !== WreckStage.Sound) io.output(machine.entity, OUTPUTS[stage]);
}
