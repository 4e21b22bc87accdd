import { approach, Controls, physics, Vec3, VehicleBuild, VehicleStats } from "modyard/sdk";
import { Arrivals, Boats, Helm } from "./generated";
import { holdBerth, makeFast } from "./mooring";
import { propel } from "./propel";

const THROTTLE_PER_S: f32 = 1.5;
const WHEEL_PER_S: f32 = 2.5;
/** Further under than this, it is a wreck and no longer a boat. */
const SWAMPED: f32 = 0.95;

export function helm(boats: Boats, arrivals: Arrivals, dt: f32): void {
  while (arrivals.next()) {
    // Only a class can hand its entities over: the component alone gives no authority.
    if (!physics.mayPush(arrivals.entity)) continue;
    const state = Helm.addTo(arrivals.entity);
    state.berth = arrivals.position;
    state.berthHeading = arrivals.rotation.rotate(Vec3.FORWARD);
  }
  while (boats.next()) {
    const skipper = Controls.of(boats.entity);
    takeOrders(boats, skipper, dt);
    const isUpright = boats.rotation.rotate(Vec3.UP).y > 0;
    if (boats.submerged === 0 || boats.submerged > SWAMPED || !isUpright) makeFast(boats);
    else if (boats.isManned) propel(boats, dt);
    else holdBerth(boats, dt);
    if (boats.isManned) makeFast(boats);
  }
}

function takeOrders(boat: Boats, skipper: Controls, dt: f32): void {
  const isManned = !skipper.player.isNone;
  if (isManned && !boat.isManned) fitOut(boat);
  boat.isManned = isManned;
  boat.throttle = approach(boat.throttle, skipper.throttle - skipper.brake, THROTTLE_PER_S * dt);
  boat.wheel = approach(boat.wheel, skipper.right, WHEEL_PER_S * dt);
}

/** With whatever upgrades it has by now. */
function fitOut(boat: Boats): void {
  const stats = VehicleStats.ofVehicle(new VehicleBuild(boat.entity)).within("boat");
  boat.thrustN = stats.number("thrustN");
  boat.rudderRad = stats.number("rudderRad", 0, 0, 1.2);
}
