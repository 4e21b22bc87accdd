import { Entity, Signals } from "modyard/sdk";
import { Door, Powered, Sounds, Transform } from "./generated";

export function obey(signals: Signals): void {
  while (signals.next()) {
    const port = signals.port;
    const entity = signals.entity;
    if (port === "SetPowered") Powered.of(entity).switchedOn = signals.flag;
    else if (port === "Open" || port === "Close") Door.of(entity).isHeld = port === "Open";
    else toggle(entity);
  }
}

function toggle(breaker: Entity): void {
  Powered.of(breaker).switchedOn = !Powered.of(breaker).switchedOn;
  Sounds.clunk.play(Transform.of(breaker).position);
}
