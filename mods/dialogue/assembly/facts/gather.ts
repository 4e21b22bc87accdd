import { catalogue, Entity, keyvalues, Player, Vec3, world } from "modyard/sdk";
import { effort } from "../effort";
import { Fields, Outlook, Speaker, Transform } from "../generated";
import { facts } from "./facts";
import { Notes } from "./notes";

/** In the order of `outlook.kind`. */
const WEATHERS: StaticArray<string> = [
  "clear",
  "fair",
  "overcast",
  "drizzle",
  "rain",
  "showers",
  "thunder",
  "gale",
  "fog",
  "haar",
  "snow",
];
const MAX_OWN_FACTS_LENGTH = 256;
const FUEL_FOR_FIXED_FACTS = 45_000;
const FUEL_PER_PLAYER = 1500;

function gatherWorld(at: Vec3): void {
  const weather = Outlook.world.kind as i32;
  if (weather < WEATHERS.length) facts.setText("world.weather", WEATHERS[weather]);
  facts.setNumber("world.air_temp", Fields.airTemp.sample(at));
  facts.setNumber("world.ambient_light", Fields.ambientLight.sample(at));
  facts.setNumber("world.cloud", Fields.cloud.sample(at));
  facts.setNumber("world.heat", Fields.heat.sample(at));
  facts.setNumber("world.ice", Fields.ice.sample(at));
  facts.setNumber("world.rain", Fields.rain.sample(at));
  facts.setNumber("world.snow_cover", Fields.snowCover.sample(at));
  facts.setNumber("world.snowfall", Fields.snowfall.sample(at));
  facts.setNumber("world.sun_altitude", Fields.sunAltitude.sample(at));
  facts.setNumber("world.sun_azimuth", Fields.sunAzimuth.sample(at));
  facts.setNumber("world.tide", Fields.tide.sample(at));
  facts.setNumber("world.visibility", Fields.visibility.sample(at));
  facts.setNumber("world.wet", Fields.wet.sample(at));
  const windMs = Mathf.hypot(Fields.windEast.sample(at), Fields.windSouth.sample(at));
  facts.setNumber("world.wind", windMs);
  facts.setText("world.language", world.rule("language"));
}

/** The activator if that is a player, or else the nearest. */
function gatherPlayer(at: Vec3, activator: Entity): void {
  const players = Player.all();
  effort.add(players.length * FUEL_PER_PLAYER);
  let chosen = -1;
  let distanceM: f32 = Infinity;
  for (let index = 0; index < players.length; index++) {
    const awayM = players[index].position.distanceTo(at);
    const isActivator = players[index].entity === activator;
    if (awayM >= distanceM && !isActivator) continue;
    chosen = index;
    distanceM = awayM;
    if (isActivator) break;
  }
  if (chosen < 0) return;
  facts.setNumber("player.distanceM", distanceM);
  facts.setNumber("player.speedMs", players[chosen].velocity.length);
  facts.setNumber("player.health", players[chosen].health);
}

export function gatherFacts(speaker: Entity, activator: Entity): void {
  const at = Transform.of(speaker).position;
  effort.add(FUEL_FOR_FIXED_FACTS);
  facts.clear();
  const own = keyvalues.text(speaker, "facts").slice(0, MAX_OWN_FACTS_LENGTH);
  facts.setAll("speaker.", new Notes(own));
  facts.setText("speaker.voice", keyvalues.text(speaker, "voice"));
  facts.setText("speaker.class", catalogue.classOf(speaker).id);
  facts.setAll("memory.", new Notes(Speaker.of(speaker).memory));
  facts.setAll("event.", new Notes(Speaker.of(speaker).eventFacts));
  gatherWorld(at);
  gatherPlayer(at, activator);
}
