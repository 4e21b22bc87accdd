use crate::boundary::{Column, Event, Handle, Query};
use crate::modyard::abi::{log, physics, settings, spawning, time};
use glam::Vec3;

static FROG: Handle = Handle::class("my_mod:prop/frog");
static STARTED: Event = Event::new("Started");
static MASS_KG: Column<f32> = Column::new("dynamics", "massKg");
static WAITED_S: Column<f32> = Column::new("my_mod:frog", "waitedS");
const FROGS: Query = Query(0);

const PATIENCE_S: f32 = 3.0;
const HOP_MS: f32 = 5.0;

/// `Started` comes once in a world's life.
pub fn hatch() {
    if STARTED.count() == 0 {
        return;
    }
    let count = settings::number("frogCount") as u32;
    for index in 0..count {
        spawning::spawn(FROG.get(), index as f32, 0.2, -4.0, 0.0, 0.0, 0.0, 1.0);
    }
    log::write(&format!("Hello from Rust! Here are {count} frogs."));
}

pub fn hop() {
    let masses_kg = FROGS.read(&MASS_KG);
    let mut waited_s = FROGS.read(&WAITED_S);
    let dt = time::dt();
    for (row, frog) in FROGS.entities().into_iter().enumerate() {
        waited_s[row] += dt;
        if waited_s[row] >= PATIENCE_S {
            waited_s[row] = 0.0;
            let impulse_ns = Vec3::Y * HOP_MS * masses_kg[row];
            physics::push(&[frog], &impulse_ns.to_array());
        }
    }
    FROGS.write(&WAITED_S, &waited_s);
}
