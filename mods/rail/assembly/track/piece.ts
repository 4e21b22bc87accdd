import { clamp, Entity, keyvalues, Quat, Vec3 } from "modyard/sdk";
import { RailwayRole, Transform } from "../generated";
import { Place } from "./place";
import { VectorList } from "./vector-list";

const MAX_POINTS: i32 = 32;

/** What a `core:rail/` entity's placement says. A class may redeclare a keyvalue, so each is clamped. */
export class Piece {
  /** In the world: a track's path, or else its position and a point just in front of it. */
  readonly points: VectorList = new VectorList();
  /** A track's line speed, a station's dwell or a section's length. */
  amount: f32 = 0;
  isDrawn: bool = false;

  /** For all but track: where it is along the nearest one, facing as it does. */
  place: Place | null = null;
  isAwaitingPlace: bool = false;

  constructor(
    readonly entity: Entity,
    readonly role: RailwayRole,
  ) {
    const position = Transform.of(entity).position;
    const rotation = Transform.of(entity).rotation;
    if (role === RailwayRole.Track) this.readTrack(position, rotation);
    else this.readLineside(position, rotation);
  }

  get position(): Vec3 {
    return this.points.get(0);
  }

  get facing(): Vec3 {
    return this.points.get(1).subtract(this.position);
  }

  equals(other: Piece): bool {
    const isAlike = this.role === other.role && this.isDrawn === other.isDrawn;
    return isAlike && this.amount === other.amount && this.points.equals(other.points);
  }

  private readTrack(position: Vec3, rotation: Quat): void {
    const entity = this.entity;
    const count = min(keyvalues.count(entity, "path"), MAX_POINTS);
    for (let item = 0; item < count; item++) {
      this.points.push(position.add(rotation.rotate(keyvalues.vector(entity, "path", item))));
    }
    this.amount = clamp(keyvalues.number(entity, "limitMs"), 1, 100);
    this.isDrawn = keyvalues.flag(entity, "drawn");
  }

  private readLineside(position: Vec3, rotation: Quat): void {
    const entity = this.entity;
    this.points.push(position);
    this.points.push(position.add(rotation.rotate(Vec3.FORWARD)));
    if (this.role === RailwayRole.Station)
      this.amount = clamp(keyvalues.number(entity, "dwellS"), 2, 600);
    if (this.role === RailwayRole.Overhead) this.amount = keyvalues.number(entity, "lengthM");
  }
}
