import { Controls, Grip, present, Vec3 } from "modyard/sdk";
import { Shown } from "./generated";

const ORANGE = new Vec3(1, 0.4, 0.05);
/** In the gun's frame. */
const MUZZLE = new Vec3(0, 0.085, -0.31);

export function show(guns: Shown): void {
  while (guns.next()) {
    const grip = Grip.of(guns.entity);
    if (Controls.of(guns.entity).player.isNone) {
      present.light(guns.position.addScaled(Vec3.UP, 0.4), ORANGE, 2, 2);
    } else if (!grip.held.isNone) {
      const muzzle = guns.position.add(guns.rotation.rotate(MUZZLE));
      present.line(muzzle, grip.position, ORANGE);
      present.light(muzzle.lerp(grip.position, 0.5), ORANGE, 5, 4);
    }
  }
}
