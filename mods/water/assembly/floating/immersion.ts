import { clamp, Vec3 } from "modyard/sdk";
import { Floaters } from "../generated";
import { GRAVITY_MS2 } from "../surface/water";
import { Waves } from "../surface/waves";
import { Hull } from "./hull";

export const WATER_KG_M3: f32 = 1000;

/** Three sums, about a thing's own axes. */
class Axes {
  x: f32 = 0;
  y: f32 = 0;
  z: f32 = 0;

  set(vector: Vec3): void {
    this.x = vector.x;
    this.y = vector.y;
    this.z = vector.z;
  }
}

/** What the water does to one thing, summed over its pontoons. */
export class Immersion {
  /** The share of its volume that is under. */
  share: f32 = 0;
  displacedM3: f32 = 0;
  liftN: f32 = 0;
  readonly torqueNm: Axes = new Axes();
  /** How much more it is lifted for each metre that it is pressed down, and righted for each radian. */
  stiffnessNpm: f32 = 0;
  readonly stiffnessNmPerRad: Axes = new Axes();

  private readonly waves: Waves = new Waves();

  measure(thing: Floaters, hull: Hull, size: Vec3, volumeM3: f32, fill: f32): void {
    const rotation = thing.rotation;
    const ownCentre = thing.centreOfMass;
    const centre = thing.position.add(rotation.rotate(ownCentre));
    const up = rotation.inverse().rotate(Vec3.UP);
    const count = hull.pontoons;
    const heightM = hull.pontoonHeightM(volumeM3, size, up);
    const eachN = (WATER_KG_M3 * GRAVITY_MS2 * volumeM3) / (count as f32);
    const hollow = max<f32>(1 - hull.solidM3(thing.massKg) / volumeM3, 0);

    // Flood water runs to the lowest pontoons, which tips the thing further.
    let middle = Vec3.ZERO;
    let spreadM = heightM;
    if (fill > 0) {
      for (let index = 0; index < count; index++)
        middle = middle.addScaled(hull.pontoon(index, ownCentre, size), 1 / (count as f32));
      for (let index = 0; index < count; index++)
        spreadM = max(spreadM, hull.pontoon(index, ownCentre, size).distanceTo(middle));
    }
    const runPerM = min<f32>(fill, 1 - fill) / spreadM;

    let torque = Vec3.ZERO;
    let stiffness = Vec3.ZERO;
    this.share = this.liftN = this.stiffnessNpm = 0;
    for (let index = 0; index < count; index++) {
      const arm = hull.pontoon(index, ownCentre, size);
      let depthM = thing.levelM - centre.y - arm.dot(up);
      if (thing.waveM > 0)
        depthM += this.waves.heightM(centre.add(rotation.rotate(arm)), thing.waveM);
      const under = clamp(depthM / heightM + 0.5, 0, 1);
      const flooded: f32 = fill > 0 ? fill - runPerM * arm.subtract(middle).dot(up) : 0;
      const liftN = eachN * (under - flooded * hollow);
      const lever = arm.cross(up);
      this.share += under;
      this.liftN += liftN;
      torque = torque.addScaled(lever, liftN);
      if (under === 0 || under === 1) continue;
      this.stiffnessNpm += eachN / heightM;
      const squared = new Vec3(lever.x * lever.x, lever.y * lever.y, lever.z * lever.z);
      stiffness = stiffness.addScaled(squared, eachN / heightM);
    }
    this.share = min<f32>(this.share / (count as f32), 1);
    this.displacedM3 = this.share * volumeM3;
    this.torqueNm.set(torque);
    this.stiffnessNmPerRad.set(stiffness);
  }
}
