// All open ground is alike, so one patch stands for it, as the fields' backgrounds. Tiles exist only
// where something has made a difference: a fire, or a mod that has spilt water.
import { Field, TilePlace, world } from "modyard/sdk";
import { Chain, Fields, Survey } from "../generated";
import { Elements, hoursIn } from "./elements";
import { Patch } from "./patch";
import { weatherPlot } from "./plot";

/** A world starts as though its weather had been going for this long. */
const HEAD_START_H: i32 = 4;
/** Tiles take turns, so that a run weathers no more than this many. */
const MOST_PLOTS: i32 = 8;
const FEWEST_TURNS: i32 = 4;
/** A field with more tiles than this would cost too much to clear at once, and is left to weather. */
const MOST_FORGOTTEN: i32 = 256;

export function weatherGround(dt: f32): void {
  const elements = new Elements();
  // It follows the air and not the settings, because the air may not have had its turn yet.
  const isNew = Survey.world.opening !== Chain.world.opening;
  const open = isNew ? startingGround(elements) : openGround();
  const hours = hoursIn(dt);
  open.weather(elements, 0, hours);
  Fields.wet.background = open.wet;
  Fields.puddle.background = open.puddleMm;
  Fields.snowDepth.background = open.snowM;
  Fields.snowCover.background = open.snowCover;
  Fields.ice.background = open.ice;
  // Until the call ends, reads still give the tiles that it has cleared.
  if (isNew) return;

  const places = activePlaces(open);
  const turns = max(FEWEST_TURNS, (places.length + MOST_PLOTS - 1) / MOST_PLOTS);
  const run = world.tick() / (Mathf.round(60 * dt) as u32);
  for (let index = (run % turns) as i32; index < places.length; index += turns) {
    weatherPlot(places[index], open, elements, hours * (turns as f32));
  }
}

function openGround(): Patch {
  const open = new Patch();
  open.wet = Fields.wet.background;
  open.puddleMm = Fields.puddle.background;
  open.snowM = Fields.snowDepth.background;
  open.ice = Fields.ice.background;
  return open;
}

function startingGround(elements: Elements): Patch {
  if (Survey.world.opening !== "") forgetPlots();
  Survey.world.opening = Chain.world.opening;
  const open = new Patch();
  for (let hour = 0; hour < HEAD_START_H; hour++) open.weather(elements, 0, 1);
  return open;
}

/** A tile that was kept would show the old day's ground: a square of snow in June, or a hole in it. */
function forgetPlots(): void {
  const fields = [Fields.wet, Fields.puddle, Fields.snowDepth, Fields.snowCover, Fields.ice];
  for (let index = 0; index < fields.length; index++) {
    if (fields[index].places().length <= MOST_FORGOTTEN) fields[index].clear();
  }
}

/** Heat matters only when there is something to melt or to dry. */
function activePlaces(open: Patch): TilePlace[] {
  const places = new Map<i32, TilePlace>();
  addPlaces(places, Fields.wet);
  addPlaces(places, Fields.puddle);
  if (!open.isBare) addPlaces(places, Fields.heat);
  return places.values();
}

function addPlaces(places: Map<i32, TilePlace>, field: Field): void {
  const found = field.places();
  for (let index = 0; index < found.length; index++) places.set(found[index].key, found[index]);
}
