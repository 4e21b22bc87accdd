import { Floats, Player, Vec3 } from "modyard/sdk";

/** Where the players are. A mod may hold only so many effects, so they go to what someone is near. */
export class Audience {
  private constructor(private readonly places: Floats) {}

  static gather(): Audience {
    const players = Player.all();
    const places = Floats.zeros(2 * players.length);
    for (let index = 0; index < players.length; index++) {
      const position = players[index].position;
      places.set(2 * index, position.x);
      places.set(2 * index + 1, position.z);
    }
    return new Audience(places);
  }

  /** To the nearest of them, over the ground. */
  distanceM(position: Vec3): f32 {
    let nearestM2: f32 = Infinity;
    for (let index = 0; index < this.places.length; index += 2) {
      const x = this.places.get(index) - position.x;
      const z = this.places.get(index + 1) - position.z;
      nearestM2 = min(nearestM2, x * x + z * z);
    }
    return sqrt(nearestM2);
  }
}
