import { Vec3 } from "modyard/sdk";
import { Jets, Particles, Sounds } from "../generated";

const NOZZLE = new Vec3(0, 0.55, -0.2);
const AIM = new Vec3(0, 0.6, -0.8);

export function showJets(jets: Jets): void {
  while (jets.next()) {
    if (jets.isBurst) {
      Particles.geyser.stream(jets.position, Vec3.UP, 1, 0.08);
    } else {
      const nozzle = jets.position.add(jets.rotation.rotate(NOZZLE));
      Particles.jet.stream(nozzle, jets.rotation.rotate(AIM));
    }
    Sounds.gush.loop(jets.entity, 1, jets.isBurst ? 0.8 : 1);
  }
}
