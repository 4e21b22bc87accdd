use crate::boundary::{Entity, Handle};
use crate::modyard::abi::{fields, spawning, time};
use crate::rocket::{
    BURNT_S, BURST, BURST_POSITION, HEAT, POSITION, ROCKETS, STAGE, Stage, sample,
};
use glam::Vec3;

static RAIN: Handle = Handle::field("rain");

const FUSE_S: f32 = 2.0;
const CLIMB_S: f32 = 1.5;
const DOUSING_MMH: f32 = 4.0;
/// A fuse's sparks make the ground hot enough to light the rockets beside it, but not wood.
const SPARKS_K: f32 = 160.0;
const SPARKS_K_PER_S: f32 = 200.0;
const SPARKS_REACH_M: f32 = 0.5;

/// Takes each lit rocket from its fuse to its burst.
pub fn run() {
    let positions = ROCKETS.read(&POSITION);
    let mut stages = ROCKETS.read(&STAGE);
    let mut burnt_s = ROCKETS.read(&BURNT_S);
    let dt = time::dt();

    for (row, rocket) in ROCKETS.entities().into_iter().enumerate() {
        let at = positions[row];
        (stages[row], burnt_s[row]) = match (stages[row], burnt_s[row] + dt) {
            (Stage::Ready, _) => continue,
            (Stage::Fizzing, _) if sample(&RAIN, at) >= DOUSING_MMH => (Stage::Ready, 0.0),
            (Stage::Fizzing, FUSE_S..) => (Stage::Climbing, 0.0),
            (Stage::Fizzing, seconds) => {
                warm_ground(rocket, at, dt);
                (Stage::Fizzing, seconds)
            }
            (Stage::Climbing, CLIMB_S..) => {
                BURST.raise(&[BURST_POSITION.is(&at)]);
                spawning::despawn(rocket);
                continue;
            }
            climbing => climbing,
        };
    }
    ROCKETS.write(&STAGE, &stages);
    ROCKETS.write(&BURNT_S, &burnt_s);
}

fn warm_ground(rocket: Entity, at: Vec3, dt: f32) {
    for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        let spot = at + way * SPARKS_REACH_M;
        if sample(&HEAT, spot) < SPARKS_K {
            fields::contribute(HEAT.get(), rocket, spot.x, spot.z, SPARKS_K_PER_S * dt);
        }
    }
}
