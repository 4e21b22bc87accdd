// What a train hits slows it. Something heavy enough throws it off the rails.
import { limit } from "modyard/sdk";
import { Contact } from "../generated";
import { derail } from "./derailment";
import { Fleet } from "./fleet";
import { Train } from "./train";

/** A blow that would change the struck car's own speed by this much derails it. */
const DERAILING_MS: f32 = 1.5;

export function takeBlows(contacts: Contact, fleet: Fleet): void {
  while (contacts.next()) {
    const car = fleet.carOf(contacts.entity);
    if (!car || car.row.isLoose || contacts.speedMs === 0) continue;
    const train = car.train as Train;
    // The energy is the impulse times the mean speed at which they closed.
    const impulseNs = (contacts.energyJ * 2) / contacts.speedMs;
    const changeMs = (impulseNs * contacts.normal.dot(car.heading)) / train.massKg;
    train.speedMs = limit(train.speedMs + changeMs, abs(train.speedMs));
    if (impulseNs > DERAILING_MS * car.row.massKg) derail(train);
  }
}
