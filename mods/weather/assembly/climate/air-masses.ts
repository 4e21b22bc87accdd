// Where the air has come from. It lasts for a day or two, so frost and snow come in spells.

export class AirMass {
  name!: string;
  /** Of all hours. */
  share!: f32;
  /** Against the season's normal. Weighted by the shares, these add up to 0. */
  warmthC!: f32;
  /** The bearing that its wind blows from. */
  fromDegrees!: f32;
}

export const AIR_MASSES: AirMass[] = [
  { name: "maritime", share: 0.42, warmthC: 0.2, fromDegrees: 265 },
  { name: "tropical", share: 0.25, warmthC: 3, fromDegrees: 210 },
  { name: "polar", share: 0.2, warmthC: -3, fromDegrees: 345 },
  { name: "continental", share: 0.13, warmthC: -1.8, fromDegrees: 75 },
  // Only for a world that starts in snow. It is below freezing whatever the season.
  { name: "arctic", share: 0, warmthC: 0, fromDegrees: 20 },
];

export function airMassNamed(name: string): i32 {
  for (let index = 0; index < AIR_MASSES.length; index++) {
    if (AIR_MASSES[index].name === name) return index;
  }
  return -1;
}

/** `roll` is from 0 up to 1. */
export function airMassFor(roll: f32): i32 {
  let left = roll;
  for (let index = 0; index < AIR_MASSES.length; index++) {
    left -= AIR_MASSES[index].share;
    if (left < 0) return index;
  }
  return 0;
}
