use crate::boundary::Handle;
use crate::modyard::abi::{players, spawning};
use crate::rocket::{HEAT, ROCKETS, sample};
use glam::{Quat, Vec3};

static ROCKET: Handle = Handle::class("fireworks:prop/rocket");

/// From the spawn point: to the right, and ahead.
const FIRST: Vec3 = Vec3::new(0.8, 0.05, -7.0);
const GAP: Vec3 = Vec3::new(0.35, 0.0, 0.0);
const COUNT: u8 = 5;
const COOL_K: f32 = 40.0;

/// Sets out a new row once the last has gone, and the ground would not light it.
pub fn run() {
    if !ROCKETS.entities().is_empty() {
        return;
    }
    let spawn = players::spawn_point();
    let (origin, facing) = (Vec3::from_slice(&spawn), Quat::from_slice(&spawn[3..]));
    let row = (0..COUNT).map(|place| origin + facing * (FIRST + GAP * f32::from(place)));
    if row.clone().any(|at| sample(&HEAT, at) > COOL_K) {
        return;
    }
    for Vec3 { x, y, z } in row {
        spawning::spawn(ROCKET.get(), x, y, z, 0.0, 0.0, 0.0, 1.0);
    }
}
