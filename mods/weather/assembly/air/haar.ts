// The haar is a bank of cold sea fog. Its edge crosses the map from the east in an hour, and goes
// back the same way, so one end of a street can be in it while the other is not.
import { Field, ramp, Tile } from "modyard/sdk";
import { HAAR_CHILL_C } from "../climate/regimes";
import { Fields } from "../generated";

/** The edge comes from this far east of the origin, and goes as far west. */
const SWEEP_M: f32 = 10_000;
const EDGE_M: f32 = 1000;
const VISIBILITY_M: f32 = 120;
/** Further than this from any player, the air may be as it is at the origin. */
const DETAIL_M: f32 = 1000;

export class Air {
  constructor(
    readonly airC: f32,
    readonly dewC: f32,
    readonly visibilityM: f32,
  ) {}
}

function airAt(eastM: f32, inland: Air, advance: f32): Air {
  const edgeM = SWEEP_M * (1 - 2 * advance);
  const fog = ramp(eastM, edgeM, edgeM + EDGE_M);
  if (fog === 0) return inland;
  const airC = inland.airC - HAAR_CHILL_C * fog;
  const dewC = min(inland.dewC + (airC - inland.dewC) * fog, airC);
  const visibilityM = inland.visibilityM * Mathf.pow(VISIBILITY_M / inland.visibilityM, fog);
  return new Air(airC, dewC, visibilityM);
}

/** Sets the temperature, the dew point and the visibility, and gives those at the origin. */
export function rollInHaar(inland: Air, advance: f32): Air {
  const origin = airAt(0, inland, advance);
  fill(Fields.airTemp, origin.airC);
  fill(Fields.dewPoint, origin.dewC);
  fill(Fields.visibility, origin.visibilityM);
  if (advance > 0 && advance < 1) drawEdge(inland, advance);
  return origin;
}

function fill(field: Field, value: f32): void {
  field.clear();
  field.background = value;
}

function drawEdge(inland: Air, advance: f32): void {
  const tiles = Fields.visibility.tilesNearPlayers(DETAIL_M);
  for (let index = 0; index < tiles.length; index++) {
    const visibility = tiles[index];
    const temperature = Fields.airTemp.tile(visibility.x, visibility.z);
    const dewPoint = Fields.dewPoint.tile(visibility.x, visibility.z);
    for (let column = 0; column < Tile.SIDE; column++) {
      const air = airAt(visibility.centreOf(column).x, inland, advance);
      visibility.setColumn(column, air.visibilityM);
      temperature.setColumn(column, air.airC);
      dewPoint.setColumn(column, air.dewC);
    }
    visibility.save();
    temperature.save();
    dewPoint.save();
  }
}
