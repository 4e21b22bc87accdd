import { log } from "modyard/sdk";
import { timeDt } from "./extern";
import { Drifters } from "./generated";

export function useColumns(buoys: Drifters): void {
  // The SDK works a system's `dt` out while it builds, so only a direct call asks the host.
  const dt = timeDt();
  while (buoys.next()) {
    buoys.drift += Math.random();
    buoys.lit = !buoys.lit;
    buoys.positionX -= dt;
    log(`row ${buoys.entity.id} ${buoys.label} ${buoys.drift} ${buoys.lit} ${buoys.position.x}`);
  }
}
