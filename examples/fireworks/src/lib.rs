//! Rockets that a player or a fire can light. Their sparks light each other, rain puts out a fuse,
//! and the wind carries them. The town's heat, fire and weather know nothing of them.

// A copy that `modyard new` makes has this module, and the WIT, in its own folder.
#[path = "../../../sdk/templates/rust/src/boundary/mod.rs"]
pub mod boundary;
mod burn;
mod fly;
mod light;
mod rocket;
mod show;
mod stock;

wit_bindgen::generate!({ path: "../../sdk/wit", world: "mod-with-startup" });

/// In the order of their documents' ids.
const SYSTEMS: [fn(); 5] = [burn::run, fly::run, light::run, show::run, stock::run];

struct Fireworks;

impl exports::modyard::abi::startup::Guest for Fireworks {
    fn start() {
        boundary::report_panics();
    }
}

impl Guest for Fireworks {
    fn run_system(index: u32) {
        SYSTEMS[index as usize]();
    }
}

export!(Fireworks);
