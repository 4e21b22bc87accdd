import { ramp } from "modyard/sdk";
import { cloudOf, regimeNamed, swingUnder } from "../climate/regimes";
import { Season } from "../climate/season";
import { Ask, Dice } from "../dice";
import { Calendar, Chain, Fields, OnFrost, Outlook, OutlookKind, Settings } from "../generated";
import { raiseWind } from "../wind/raise-wind";
import { advance, begin, OPENING, warmthOf } from "./chain";
import { Air, rollInHaar } from "./haar";
import { Moment } from "./moment";

const AIR_LAG_H: f32 = 5;
/** Between these, what falls is sleet. */
const ALL_RAIN_C: f32 = 2;
const ALL_SNOW_C: f32 = 0.5;
/** How far one could see through 1 mm/h, were the air otherwise clear. */
const THROUGH_RAIN_M: f32 = 15_000;
const THROUGH_SNOW_M: f32 = 1000;

export function changeAir(dt: f32): void {
  const chain = Chain.world;
  const isNew = chain.opening !== OPENING;
  if (isNew) begin(chain);
  const dice = new Dice(chain.seed);
  const season = new Season(Calendar.world);
  const passedH = ((dt as f64) * Calendar.world.scale) / 3600;
  if (Settings.changes && !isNew) advance(chain, dice, season, passedH);

  const now = new Moment(chain, dice, isNew ? Infinity : (passedH as f32));
  chain.warmthC += (warmthOf(chain.airMass, season) - chain.warmthC) * now.settled(AIR_LAG_H);
  const cloud = gatherCloud(now);
  const meanC = season.normalC + chain.warmthC;
  const airC = meanC + season.swingC * swingUnder(cloud);
  const dewC = min(meanC - now.blend(now.last.drynessC, now.next.drynessC), airC);

  const fallMmH =
    now.blend(now.last.fallMmH, now.next.fallMmH) * (1 + now.variation(Ask.Fall, 1) / 2);
  const snowMmH = fallMmH * ramp(airC, ALL_RAIN_C, ALL_SNOW_C);
  const rainMmH = fallMmH - snowMmH;
  Fields.rain.background = rainMmH;
  Fields.snowfall.background = snowMmH;
  Fields.lightning.background = now.shareOf("thunder");

  const wasC = Fields.airTemp.background;
  const inland = new Air(airC, dewC, visibilityM(now, rainMmH, snowMmH));
  const here = rollInHaar(inland, now.shareOf("haar"));
  if (!isNew && wasC >= 0 && here.airC < 0) OnFrost.raise();

  raiseWind(chain, now);
  const regime = regimeNamed(now.past < 0.5 ? now.last.name : now.next.name);
  Outlook.world.kind =
    snowMmH > max<f32>(rainMmH, 0.1) ? OutlookKind.Snow : (regime as OutlookKind);
}

function gatherCloud(now: Moment): f32 {
  const cloud = now.blend(cloudOf(now.last), cloudOf(now.next));
  Fields.cloud.background = cloud;
  Fields.cloudLow.background = now.blend(now.last.lowCloud, now.next.lowCloud);
  Fields.cloudMid.background = now.blend(now.last.midCloud, now.next.midCloud);
  Fields.cloudHigh.background = now.blend(now.last.highCloud, now.next.highCloud);
  return cloud;
}

/** Fog closes in by the same factor each minute, and each thing in the air dims the view in turn. */
function visibilityM(now: Moment, rainMmH: f32, snowMmH: f32): f32 {
  const dryM =
    now.last.visibilityM * Mathf.pow(now.next.visibilityM / now.last.visibilityM, now.past);
  return 1 / (1 / dryM + rainMmH / THROUGH_RAIN_M + snowMmH / THROUGH_SNOW_M);
}
