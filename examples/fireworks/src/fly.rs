use crate::boundary::Handle;
use crate::modyard::abi::{fields, physics, time};
use crate::rocket::{ROCKETS, ROTATION, STAGE, Stage, VELOCITY};
use glam::Vec3;

static WIND_EAST: Handle = Handle::field("wind_east");
static WIND_SOUTH: Handle = Handle::field("wind_south");

const THRUST_N: f32 = 40.0;
/// For each m/s through the air.
const DRAG_N: f32 = 1.0;

/// Pushes each climbing rocket the way that it points, so one that has fallen over goes sideways.
pub fn run() {
    let stages = ROCKETS.read(&STAGE);
    if !stages.contains(&Stage::Climbing) {
        return;
    }
    let rotations = ROCKETS.read(&ROTATION);
    let velocities = ROCKETS.read(&VELOCITY);
    let [east, south] = [&WIND_EAST, &WIND_SOUTH].map(|wind| fields::background(wind.get()));
    let wind = Vec3::new(east, 0.0, south);
    let dt = time::dt();

    let (mut climbing, mut impulses_ns) = (Vec::new(), Vec::new());
    for (row, rocket) in ROCKETS.entities().into_iter().enumerate() {
        if stages[row] == Stage::Climbing {
            let thrust = rotations[row] * Vec3::Y * THRUST_N;
            let drag = (wind - velocities[row]) * DRAG_N;
            climbing.push(rocket);
            impulses_ns.push((thrust + drag) * dt);
        }
    }
    physics::push(&climbing, bytemuck::cast_slice(&impulses_ns));
}
