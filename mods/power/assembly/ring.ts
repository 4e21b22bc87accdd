import { Bells, Sounds } from "./generated";

export function ring(bells: Bells): void {
  while (bells.next()) if (bells.on) Sounds.bell.loop(bells.entity, bells.level);
}
