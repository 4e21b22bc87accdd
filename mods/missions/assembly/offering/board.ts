// Every mission's start marker, listed over as many ticks as that takes.
import { catalogue, Document, log, Value, Vec3, world } from "modyard/sdk";
import { effort, READ_FUEL } from "../effort";
import { Place } from "../map/place";
import { Marker } from "./marker";

const MAX_FOR_AN_AUTHOR: i32 = 64;
const MAX_MARKERS: i32 = 2048;
const DEFAULT_RADIUS_M: f32 = 1.5;
/** Markers that are given no place stand in a row ahead of the spawn point. */
const ROW_SPACING_M: f32 = 6;
const SIGHT_M: f32 = 150;
const MAX_IN_SIGHT: i32 = 4;

/** Null if it is anchored to something that this base lacks. */
function placeOf(at: Value): Place | null {
  if (at.get("world").exists) return Place.at(at.get("world").vector);
  const offset = at.get("offset").vector;
  const anchor = Place.ofEntry(at.get("reg").text);
  return anchor ? Place.at(anchor.position.add(offset)) : null;
}

class Board {
  private readonly markers: Marker[] = [];
  private missions: Document[] | null = null;
  private listed: i32 = 0;
  private inRow: i32 = 0;
  /** Documents come mod by mod. */
  private author: string = "";
  private fromAuthor: i32 = 0;

  get isComplete(): bool {
    const missions = this.missions;
    return missions !== null && this.listed === missions.length;
  }

  extend(): void {
    const missions = this.missions;
    if (missions) {
      while (this.listed < missions.length && effort.isLeft()) this.list(missions[this.listed++]);
      return;
    }
    const all = catalogue.ofKind("mission");
    effort.spend(300 * all.length);
    this.missions = all;
  }

  /** Nearest first. */
  markersAround(x: f32, z: f32): Marker[] {
    const found: Marker[] = [];
    let limitM = SIGHT_M;
    for (let index = 0; index < this.markers.length; index++) {
      const marker = unchecked(this.markers[index]);
      const awayM = marker.place.distanceTo(x, z);
      if (awayM >= limitM) continue;
      let slot = min(found.length, MAX_IN_SIGHT - 1);
      for (; slot > 0 && found[slot - 1].place.distanceTo(x, z) > awayM; slot--)
        found[slot] = found[slot - 1];
      found[slot] = marker;
      if (found.length === MAX_IN_SIGHT) limitM = found[MAX_IN_SIGHT - 1].place.distanceTo(x, z);
    }
    return found;
  }

  private list(mission: Document): void {
    effort.spend(READ_FUEL);
    if (!this.hasRoomFor(mission.id)) return;
    effort.spend(3 * READ_FUEL);
    const start = mission.read("/start");
    const radiusM = start.get("radiusM").number(DEFAULT_RADIUS_M);
    const place = start.exists ? placeOf(start.get("at")) : this.nextInRow();
    if (place) this.markers.push(new Marker(mission, place, radiusM));
  }

  private hasRoomFor(id: string): bool {
    const author = id.slice(0, id.indexOf(":"));
    if (author !== this.author) this.fromAuthor = 0;
    this.author = author;
    const room = min(MAX_FOR_AN_AUTHOR - this.fromAuthor, MAX_MARKERS - this.markers.length);
    if (room > 0) this.fromAuthor++;
    else if (this.fromAuthor <= MAX_FOR_AN_AUTHOR) {
      log(`There is no room for a start marker for ${id}, or for the rest of that mod's missions.`);
      this.fromAuthor = MAX_FOR_AN_AUTHOR + 1;
    }
    return room > 0;
  }

  private nextInRow(): Place {
    const ahead = world.spawnRotation().rotate(Vec3.FORWARD);
    this.inRow++;
    return Place.at(world.spawnPosition().addScaled(ahead, ROW_SPACING_M * (this.inRow as f32)));
  }
}

export const board = new Board();
