import { Floats } from "./floats";
import { Player } from "./player";
import { Vec3 } from "./vec3";

/**
 * Where the players are. A mod may hold only so many effects, so they go to what someone is near.
 * It lasts until the system returns. Needs `player.read`.
 */
export class Audience {
  /** Pairs of x and z, fetched when they are first needed. */
  private places: Floats | null = null;
  /** The last who was near something. The next thing is often near them too. */
  private latest: i32 = 0;

  /** Whether any of them is, over the ground. */
  isWithin(rangeM: f32, position: Vec3): bool {
    const places = this.gather();
    for (let tried = 0; tried < places.length; tried += 2) {
      const index = (this.latest + tried) % places.length;
      const x = places.get(index) - position.x;
      const z = places.get(index + 1) - position.z;
      if (x * x + z * z > rangeM * rangeM) continue;
      this.latest = index;
      return true;
    }
    return false;
  }

  private gather(): Floats {
    const known = this.places;
    if (known) return known;
    const players = Player.all();
    const places = Floats.zeros(2 * players.length);
    for (let index = 0; index < players.length; index++) {
      const position = players[index].position;
      places.set(2 * index, position.x);
      places.set(2 * index + 1, position.z);
    }
    this.places = places;
    return places;
  }
}
