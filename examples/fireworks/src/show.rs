use crate::boundary::Handle;
use crate::modyard::abi::{present, random};
use crate::rocket::{BURST_POSITION, POSITION, ROCKETS, ROTATION, STAGE, Stage};
use glam::Vec3;

static SPARKS: Handle = Handle::document("fireworks:particle/sparks");
static STARS: [Handle; 2] = [
    Handle::document("fireworks:particle/red-stars"),
    Handle::document("fireworks:particle/green-stars"),
];
/// The fire mod is optional. Without it this is 0, which plays nothing.
static BANG: Handle = Handle::document("fire:sound/blast");

pub fn run() {
    let positions = ROCKETS.read(&POSITION);
    let rotations = ROCKETS.read(&ROTATION);
    for (row, stage) in ROCKETS.read(&STAGE).into_iter().enumerate() {
        let nose = rotations[row] * Vec3::Y;
        match stage {
            Stage::Ready => {}
            Stage::Fizzing => throw_sparks(positions[row], nose, 0.4),
            Stage::Climbing => throw_sparks(positions[row], -nose, 1.0),
        }
    }
    for Vec3 { x, y, z } in BURST_POSITION.read() {
        let stars = &STARS[(random::next() * STARS.len() as f64) as usize];
        present::particles(stars.get(), x, y, z, 0.0, 1.0, 0.0);
        present::sound(BANG.get(), x, y, z, 0.6, 1.8);
    }
}

fn throw_sparks(Vec3 { x, y, z }: Vec3, way: Vec3, strength: f32) {
    present::stream(SPARKS.get(), x, y, z, way.x, way.y, way.z, strength, 0.05);
    present::light(x, y + 0.2, z, 1.0, 0.6, 0.2, 60.0 * strength, 12.0);
}
