// Reports each car's section of overhead line. What flows through it is another mod's business.
import { Entity } from "modyard/sdk";
import { Collectors, RailwayRole } from "../generated";
import { network } from "../track/network";
import { Place } from "../track/place";
import { Track } from "../track/track";

export function collect(cars: Collectors): void {
  if (!network.isOpen) return;
  while (cars.next()) {
    const track = network.trackOf(cars.track);
    cars.section = track && !cars.isLoose ? sectionAt(track, cars.atM) : Entity.NONE;
    cars.load = max<f32>(cars.effort, 0);
  }
}

/** Where sections overlap, the older wins, so a dead one cannot be hung over a working line. */
function sectionAt(track: Track, atM: f64): Entity {
  let found = Entity.NONE;
  const sections = track.lineside[RailwayRole.Overhead];
  for (let index = 0; index < sections.length; index++) {
    const piece = sections[index];
    const isOverhead = abs((piece.place as Place).atM - atM) <= piece.amount / 2;
    if (isOverhead && (found.isNone || piece.entity.id < found.id)) found = piece.entity;
  }
  return found;
}
