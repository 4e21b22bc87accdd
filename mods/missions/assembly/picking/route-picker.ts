import { RouteSearch } from "../map/route-search";
import { Choice, Picker } from "./picker";

/** A point part of the way along a drive. Several may share one search. */
export class RoutePicker extends Picker {
  constructor(
    private readonly search: RouteSearch,
    private readonly fraction: f32,
  ) {
    super();
  }

  step(): void {
    const route = this.search.route;
    if (!this.search.isOver) this.search.step();
    else this.settle(route ? new Choice("", route.placeAt(this.fraction)) : null);
  }
}
