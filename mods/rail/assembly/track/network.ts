// Every piece of railway, joined up. It is only a cache: `survey` reads it again after a fault.
import { Entity, Vec3 } from "modyard/sdk";
import { RailwayRole } from "../generated";
import { Piece } from "./piece";
import { Place } from "./place";
import { Occupant, Track } from "./track";
import { TrackEnd } from "./track-end";

/** How far from its track, or its fork, a piece may stand. */
const LINESIDE_M: f32 = 8;
/** For each track. It bounds the work of looking ahead. */
const MAX_OF_A_ROLE: i32 = 16;
/** A later track must be this much nearer, so that one laid on top of another takes nothing over. */
const NEARER_M: f32 = 0.05;
/** A search examines the first so many tracks that are near, and the more there are, the fewer fit a call. */
const TRACKS_PER_SEARCH: i32 = 32;
const TRACKS_SEARCHED_PER_CALL: i32 = 48;

class Network {
  readonly pieces: Map<u32, Piece> = new Map();
  readonly tracks: Track[] = [];
  /** Until the first survey is done, a train might find the line ending in front of it. */
  isOpen: bool = false;
  /** There is more to read or to place. */
  isBusy: bool = true;
  private readonly tracksById: Map<u32, Track> = new Map();
  private readonly awaitingPlace: Piece[] = [];

  get searchesPerCall(): i32 {
    return max(TRACKS_SEARCHED_PER_CALL / max(this.tracks.length, 1), 1);
  }

  pieceOf(entity: Entity): Piece | null {
    return this.pieces.has(entity.id) ? this.pieces.get(entity.id) : null;
  }

  trackOf(entity: Entity): Track | null {
    return this.tracksById.has(entity.id) ? this.tracksById.get(entity.id) : null;
  }

  add(piece: Piece): void {
    this.pieces.set(piece.entity.id, piece);
    if (piece.role !== RailwayRole.Track) {
      this.queue(piece);
      return;
    }
    const track = Track.lay(piece);
    if (!track) return;
    track.ends[0].tryJoin(track.ends[1]);
    for (let index = 0; index < this.tracks.length; index++) track.tryJoin(this.tracks[index]);
    this.tracks.push(track);
    this.tracksById.set(piece.entity.id, track);
  }

  remove(piece: Piece): void {
    this.pieces.delete(piece.entity.id);
    const place = piece.place;
    if (place) {
      const others = place.track.lineside[piece.role];
      others.splice(others.indexOf(piece), 1);
    }
    const track = this.trackOf(piece.entity);
    if (!track) return;
    for (let end = 0; end < 2; end++) track.ends[end].part();
    const lineside = track.lineside.flat();
    for (let index = 0; index < lineside.length; index++) lineside[index].place = null;
    this.tracks.splice(this.tracks.indexOf(track), 1);
    this.tracksById.delete(piece.entity.id);
  }

  /** After the tracks have changed, what had none to stand by tries again. So do all points. */
  queueUnplaced(): void {
    const pieces = this.pieces.values();
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index];
      if (piece.role !== RailwayRole.Track && !piece.place) this.queue(piece);
    }
  }

  /** Gives whether it has placed them all. */
  placeSome(): bool {
    let left = this.searchesPerCall;
    while (left > 0 && this.awaitingPlace.length > 0) {
      const piece = this.awaitingPlace.shift();
      piece.isAwaitingPlace = false;
      if (this.pieceOf(piece.entity) !== piece) continue;
      if (piece.role === RailwayRole.Points) this.placePoints(piece);
      else this.placeBeside(piece);
      left--;
    }
    return this.awaitingPlace.length === 0;
  }

  /** On the nearest track within reach, going whichever way is closer to `facing`. */
  nearestPlace(point: Vec3, facing: Vec3, reachM: f32): Place | null {
    let found: Place | null = null;
    let withinM = reachM;
    let left = TRACKS_PER_SEARCH;
    for (let index = 0; index < this.tracks.length && left > 0; index++) {
      const track = this.tracks[index];
      if (!track.spline.mayBeWithin(point, reachM)) continue;
      left--;
      const place = new Place(track, track.spline.nearestM(point), 1);
      const awayM = place.position.distanceTo(point);
      if (awayM > withinM) continue;
      withinM = awayM - NEARER_M;
      found = place.turned(place.heading.dot(facing) < 0 ? -1 : 1);
    }
    return found;
  }

  /** Of the fork that these points work. */
  forkOf(points: Entity): TrackEnd | null {
    for (let index = 0; index < 2 * this.tracks.length; index++) {
      const end = this.endAt(index);
      if (end.points === points) return end;
    }
    return null;
  }

  vacate(): void {
    for (let index = 0; index < this.tracks.length; index++)
      this.tracks[index].occupants.length = 0;
  }

  occupy(car: Entity, on: Entity, atM: f64, lengthM: f32): void {
    const track = this.trackOf(on);
    if (track) track.occupants.push(new Occupant(car, atM, lengthM));
  }

  /** Counting both ends of every track. */
  @inline private endAt(index: i32): TrackEnd {
    return this.tracks[index >> 1].ends[index & 1];
  }

  private queue(piece: Piece): void {
    if (!piece.isAwaitingPlace) this.awaitingPlace.push(piece);
    piece.isAwaitingPlace = true;
  }

  private placeBeside(piece: Piece): void {
    const place = this.nearestPlace(piece.position, piece.facing, LINESIDE_M);
    if (!place || place.track.lineside[piece.role].length === MAX_OF_A_ROLE) return;
    piece.place = place;
    place.track.lineside[piece.role].push(piece);
  }

  /** A fork keeps the first points that it gets, for as long as they last. */
  private placePoints(piece: Piece): void {
    const old = this.forkOf(piece.entity);
    if (old) old.points = Entity.NONE;
    let found: TrackEnd | null = null;
    let withinM = LINESIDE_M;
    for (let index = 0; index < 2 * this.tracks.length; index++) {
      const end = this.endAt(index);
      if (!end.isFork || this.pieceOf(end.points)) continue;
      const awayM = end.position.distanceTo(piece.position);
      if (awayM >= withinM) continue;
      withinM = awayM;
      found = end;
    }
    if (found) found.points = piece.entity;
  }
}

export const network = new Network();
