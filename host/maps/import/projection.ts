import type { Point } from "../mesh/frame.ts";

const EQUATOR_M = 6_378_137;
const ECCENTRICITY_SQUARED = 0.006_694_379_990_14;
const RADIANS = Math.PI / 180;

/** From WGS 84 to metres east and south of `centre`, true to scale along every parallel. */
export function projectionAbout([longitude, latitude]: Point): (place: Point) => Point {
  const squash = (degrees: number): number =>
    1 - ECCENTRICITY_SQUARED * Math.sin(degrees * RADIANS) ** 2;
  const meridianM = (EQUATOR_M * (1 - ECCENTRICITY_SQUARED)) / squash(latitude) ** 1.5;
  return ([east, north]) => {
    const parallelM = (EQUATOR_M * Math.cos(north * RADIANS)) / Math.sqrt(squash(north));
    const eastwards = ((east - longitude + 540) % 360) - 180;
    return [eastwards * RADIANS * parallelM, (latitude - north) * RADIANS * meridianM];
  };
}
