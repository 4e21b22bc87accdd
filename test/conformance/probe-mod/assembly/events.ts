import { Entity, log, Player, world } from "modyard/sdk";
import { Ping } from "./generated";

export function useEvents(pings: Ping): void {
  while (pings.next()) {
    log(`ping ${pings.sender} ${pings.buoy.id} ${pings.strength} ${pings.note}`);
    log(`instigator ${pings.instigator.id}`);
  }
  Ping.raise(Entity.WORLD, -Math.random(), "écho");
  Ping.raise();
  Ping.raise(Entity.NONE, 1, "for", Player.all()[0].entity);
  log(`${world.eventsLeft()} events left`);
}
