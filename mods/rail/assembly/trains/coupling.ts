import { Route, Sighting } from "../track/route";
import { Carriage } from "./carriage";
import { Fleet } from "./fleet";
import { MAX_CARS, Train } from "./train";

/** Cars that are placed with their ends this close start coupled. */
const PLACED_GAP_M: f64 = 1;
const LOOKOUT_M: f64 = 35;

/** Couples that end of the train to the car ahead of it, and gives whether it could. */
export function couple(train: Train, end: i32, ahead: Sighting, fleet: Fleet): bool {
  const own = train.carAt(end);
  const car = fleet.carOf(ahead.entity) as Carriage;
  const other = car.train as Train;
  if (other.isDerailed || train.cars.length + other.cars.length > MAX_CARS) return false;
  const nearEnd = -car.leading.way * car.sign * ahead.way;
  if (fleet.carOf(car.coupledAt(nearEnd))) return false;
  own.couple(own.sign * end, car.entity);
  car.couple(nearEnd, own.entity);
  return true;
}

export function coupleNewCars(train: Train, fleet: Fleet): void {
  let hasNewCar = false;
  for (let index = 0; index < train.cars.length; index++) {
    const car = train.cars[index];
    if (car.row.isSettled) continue;
    car.row.isSettled = true;
    car.pose();
    hasNewCar = true;
  }
  for (let end = -1; end <= 1 && hasNewCar; end += 2) {
    const ahead = new Route(train.tipAt(end), LOOKOUT_M).nextCar(train.entities);
    if (abs(ahead.distanceM) < PLACED_GAP_M) couple(train, end, ahead, fleet);
  }
}
