import { catalogue } from "modyard/sdk";
import { Known } from "./generated";
import { isKnown, specOf } from "./grid/spec";

// Together these stay well within the fuel of start-up. The rest are read in play.
const MOST_THINGS: i32 = 20_000;
const MOST_CLASSES: i32 = 1000;

export function warm(things: Known): void {
  let classes = 0;
  for (let row = 0; row < MOST_THINGS && classes < MOST_CLASSES && things.next(); row++) {
    const document = catalogue.classOf(things.entity);
    if (isKnown(document)) continue;
    classes++;
    specOf(document);
  }
}
