pub mod boundary;
mod frogs;

wit_bindgen::generate!({ path: "wit", world: "mod-with-startup" });

/// One for each document in system/, in the order of their ids.
const SYSTEMS: [fn(); 2] = [frogs::hatch, frogs::hop];

struct Mod;

impl exports::modyard::abi::startup::Guest for Mod {
    fn start() {
        boundary::report_panics();
    }
}

impl Guest for Mod {
    fn run_system(index: u32) {
        SYSTEMS[index as usize]();
    }
}

export!(Mod);
