import { random, Value } from "modyard/sdk";
import { Place } from "../map/place";
import { Choice } from "./picker";

function chooseNumber(number: i32): Choice {
  return new Choice(number.toString(), null);
}

export function pickBetween(range: Value): Choice {
  const least = range.at(0).number() as i32;
  return chooseNumber(least + random.below((range.at(1).number() as i32) - least + 1));
}

/** Null if the one drawn should be in the registry and is not. */
export function pickAmong(items: Value): Choice | null {
  const item = items.at(random.below(items.length));
  const id = item.text;
  if (id === "") return chooseNumber(item.number() as i32);
  if (id.includes("#")) return new Choice(id, null);
  const place = Place.ofEntry(id);
  return place ? new Choice(id, place) : null;
}
