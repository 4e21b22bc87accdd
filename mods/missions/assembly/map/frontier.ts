/** The junctions that a search has reached, nearest first: a binary heap. */
export class Frontier {
  private readonly junctions: i32[] = [];
  private readonly distancesM: f32[] = [];

  get isEmpty(): bool {
    return this.junctions.length === 0;
  }

  get nearestM(): f32 {
    return this.distancesM[0];
  }

  add(junction: i32, distanceM: f32): void {
    let hole = this.junctions.length;
    while (hole > 0 && this.distancesM[(hole - 1) >> 1] > distanceM) {
      const parent = (hole - 1) >> 1;
      this.put(hole, this.junctions[parent], this.distancesM[parent]);
      hole = parent;
    }
    this.put(hole, junction, distanceM);
  }

  takeNearest(): i32 {
    const nearest = this.junctions[0];
    const junction = this.junctions.pop();
    const distanceM = this.distancesM.pop();
    const count = this.junctions.length;
    let hole = 0;
    for (let child = 1; child < count; child = 2 * hole + 1) {
      if (child + 1 < count && this.distancesM[child + 1] < this.distancesM[child]) child++;
      if (this.distancesM[child] >= distanceM) break;
      this.put(hole, this.junctions[child], this.distancesM[child]);
      hole = child;
    }
    if (count > 0) this.put(hole, junction, distanceM);
    return nearest;
  }

  private put(slot: i32, junction: i32, distanceM: f32): void {
    this.junctions[slot] = junction;
    this.distancesM[slot] = distanceM;
  }
}
