// What changes slowly: signals' lamps, the signs in the saloon, and rails that no scenery shows.
import { keyvalues, Player, present, ui, Vec3 } from "modyard/sdk";
import { Lamps, Saloons } from "../generated";
import { drawRails } from "./rails";

const LAMP = new Vec3(0, 3, 0.2);
const LAMP_M: f32 = 0.24;
const RED = new Vec3(1, 0.02, 0.01);
const GREEN = new Vec3(0.02, 1, 0.25);
/** From a car's centre line, and above the rails. */
const HALF_WIDTH_M: f32 = 1.4;
const HEIGHT_M: f32 = 3;

export function signpost(lamps: Lamps, saloons: Saloons): void {
  const players = Player.all();
  if (players.length === 0) return;
  while (lamps.next()) {
    const lamp = lamps.position.add(lamps.rotation.rotate(LAMP));
    const behind = lamp.addScaled(lamps.rotation.rotate(Vec3.FORWARD), 0.06);
    present.line(behind, lamp, lamps.isClear ? GREEN : RED, LAMP_M);
  }
  for (let index = 0; index < players.length; index++) signSaloon(players[index], saloons);
  drawRails(players);
}

function signSaloon(player: Player, saloons: Saloons): void {
  const position = player.position;
  while (saloons.next()) {
    if (!saloons.isInService || saloons.isDerailed || saloons.driver === player.entity) continue;
    if (position.distanceTo(saloons.position) > saloons.lengthM) continue;
    const aboard = saloons.rotation.inverse().rotate(position.subtract(saloons.position));
    const isOver = abs(aboard.x) < HALF_WIDTH_M && abs(aboard.z) < saloons.lengthM / 2;
    if (!isOver || aboard.y < 0 || aboard.y > HEIGHT_M) continue;
    const isCalling = saloons.waitS > 0;
    const title = keyvalues.text(isCalling ? saloons.lastStop : saloons.nextStop, "title");
    if (title !== "")
      ui.text(player.entity, isCalling ? `This is ${title}` : `Next stop: ${title}`);
  }
}
