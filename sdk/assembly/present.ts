import { Utf8 } from "./boundary/transfer";
import { Document } from "./catalogue";
import { Entity } from "./entity";
import * as host from "./generated/host";
import { Quat } from "./quat";
import { Vec3 } from "./vec3";

/** One of the generated `Sounds`. */
@unmanaged
export class Sound {
  /** Once. Gain is from 0 to 1, and pitch from 0.1 to 4. */
  play(at: Vec3, gain: f32 = 1, pitch: f32 = 1): void {
    host.presentSound(changetype<u32>(this), at.x, at.y, at.z, gain, pitch);
  }

  /** Plays on from the entity for as long as each run of this system asks again. */
  loop(entity: Entity, gain: f32 = 1, pitch: f32 = 1): void {
    host.presentLoopSound(changetype<u32>(this), entity.id, gain, pitch);
  }
}

/** One of the generated `Particles`. */
@unmanaged
export class Particle {
  /** Throws out its `count`, once. */
  burst(at: Vec3, heading: Vec3 = Vec3.UP): void {
    host.presentParticles(changetype<u32>(this), at.x, at.y, at.z, heading.x, heading.y, heading.z);
  }

  /** They keep coming from a level disc until this system next runs. Strength is from 0 to 1. */
  stream(at: Vec3, heading: Vec3 = Vec3.UP, strength: f32 = 1, radiusM: f32 = 0): void {
    host.presentStream(
      changetype<u32>(this),
      at.x,
      at.y,
      at.z,
      heading.x,
      heading.y,
      heading.z,
      strength,
      radiusM,
    );
  }
}

/** One of the generated `Decals`. */
@unmanaged
export class Decal {
  /** On a surface that faces along `normal`. */
  leave(at: Vec3, normal: Vec3 = Vec3.UP): void {
    host.presentDecal(changetype<u32>(this), at.x, at.y, at.z, normal.x, normal.y, normal.z);
  }
}

/** Says a `line` from the catalogue, with a subtitle, unless it is too strong for the world. */
export function say(line: Document, speaker: Entity, at: Vec3, radiusM: f32 = 15): void {
  host.presentSpeech(line.handle, speaker.id, at.x, at.y, at.z, radiusM);
}

/** Each lasts until this system next runs. A colour is red, green and blue, from 0 to 1. */
export namespace present {
  /**
   * The lights, streams, lines and markers after this move with the entity or, with `Entity.NONE`,
   * with nothing. In a hosted world they then stay on it. Their places are still in the world's frame.
   */
  export function follow(entity: Entity): void {
    host.presentFollow(entity.id);
  }

  /** It shines all round, with up to 1,000 candelas, for up to 100 m. */
  export function light(at: Vec3, colour: Vec3, candelas: f32, rangeM: f32): void {
    host.presentLight(at.x, at.y, at.z, colour.x, colour.y, colour.z, candelas, rangeM);
  }

  /** A light that shines in a cone. `coneDeg` is its full angle. */
  export function beam(
    at: Vec3,
    heading: Vec3,
    colour: Vec3,
    candelas: f32,
    rangeM: f32,
    coneDeg: f32,
  ): void {
    host.presentBeam(
      at.x,
      at.y,
      at.z,
      heading.x,
      heading.y,
      heading.z,
      colour.x,
      colour.y,
      colour.z,
      candelas,
      rangeM,
      coneDeg,
    );
  }

  /** Up to 1 m wide. */
  export function line(start: Vec3, end: Vec3, colour: Vec3, widthM: f32 = 0.02): void {
    host.presentLine(
      start.x,
      start.y,
      start.z,
      end.x,
      end.y,
      end.z,
      colour.x,
      colour.y,
      colour.z,
      widthM,
    );
  }

  /** On the ground, up to 20 m in radius. */
  export function marker(at: Vec3, colour: Vec3, radiusM: f32 = 1): void {
    host.presentMarker(at.x, at.y, at.z, colour.x, colour.y, colour.z, radiusM);
  }

  /** A ring under a column of light, seen by one player or, with `Entity.NONE`, by all. */
  export function beacon(player: Entity, at: Vec3, colour: Vec3, radiusM: f32 = 1): void {
    host.presentBeacon(player.id, at.x, at.y, at.z, colour.x, colour.y, colour.z, radiusM);
  }

  /**
   * Colours the materials named "paint" in the entity's mesh, unless `colour` is null, and draws a
   * decal from the catalogue over them.
   */
  export function paint(entity: Entity, colour: Vec3 | null, livery: Document | null = null): void {
    const tint = colour ? colour : new Vec3(-1, 0, 0);
    host.presentPaint(entity.id, tint.x, tint.y, tint.z, changetype<u32>(livery));
  }

  /** Lights the material named "glow-" and `name` in the entity's mesh, which is otherwise hidden. */
  export function glow(entity: Entity, name: string, strength: f32 = 1): void {
    const utf8 = Utf8.of(name);
    host.presentGlow(entity.id, utf8.pointer, utf8.length, strength);
    utf8.release();
  }

  /** Moves the entity's mesh by `push` at a point, and by less out to the radius. All in its frame. */
  export function dent(entity: Entity, at: Vec3, push: Vec3, radiusM: f32): void {
    host.presentDent(entity.id, at.x, at.y, at.z, push.x, push.y, push.z, radiusM);
  }

  /** Draws a part at a pose in its entity's frame. Its collider stays where it is. */
  export function posePart(entity: Entity, part: string, at: Vec3, turn: Quat): void {
    const name = Utf8.of(part);
    host.presentPartPose(
      entity.id,
      name.pointer,
      name.length,
      at.x,
      at.y,
      at.z,
      turn.x,
      turn.y,
      turn.z,
      turn.w,
    );
    name.release();
  }
}
