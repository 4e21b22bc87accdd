import { Controls, present, ui, Vec3 } from "modyard/sdk";
import { Shown } from "./generated";

const CYAN = new Vec3(0.1, 0.8, 1);
const DIAL_KMH: f32 = 65;

export function show(boards: Shown): void {
  while (boards.next()) {
    const kmh = boards.velocity.length * 3.6;
    present.follow(boards.entity);
    present.light(boards.position.addScaled(Vec3.DOWN, 0.12), CYAN, 2 + kmh / 10, 3);

    const rider = Controls.of(boards.entity).player;
    if (!rider.isNone) ui.bar(rider, `${Mathf.round(kmh) as i32} km/h`, kmh / DIAL_KMH);
  }
}
