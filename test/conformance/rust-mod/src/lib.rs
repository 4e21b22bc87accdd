//! A mod with no SDK: everything that crosses the boundary is `wit-bindgen`'s own code.
use modyard::abi::{log, queries, settings, storage, time, vocabulary};
use std::sync::OnceLock;

wit_bindgen::generate!({ path: "../../../sdk/wit", world: "mod-with-startup" });

/// Systems are numbered in the order of their ids.
const FILL: u32 = 0;
const REPORT: u32 = 1;
/// Each system's only query.
const TANKS: u32 = 0;

struct Columns {
    litres: u32,
    inflow: u32,
}

static COLUMNS: OnceLock<Columns> = OnceLock::new();

fn read_floats(column: u32) -> Vec<f32> {
    queries::read(TANKS, column)
        .chunks_exact(4)
        .map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()))
        .collect()
}

fn fill(columns: &Columns) {
    let dt = time::dt();
    let filled: Vec<u8> = read_floats(columns.litres)
        .into_iter()
        .zip(read_floats(columns.inflow))
        .flat_map(|(litres, inflow)| (litres + inflow * dt).to_le_bytes())
        .collect();
    queries::write(TANKS, columns.litres, &filled);
}

fn report(columns: &Columns) {
    let tanks = queries::entities(TANKS);
    let total: f32 = read_floats(columns.litres).iter().sum();
    let earlier = storage::keys();
    log::write(&format!("{tanks:?} hold {total} after {earlier:?}"));
    storage::set(&format!("№{}", time::tick()), &total.to_le_bytes());
}

struct Tanks;

impl exports::modyard::abi::startup::Guest for Tanks {
    fn start() {
        COLUMNS.get_or_init(|| Columns {
            litres: vocabulary::column("rusty:tank", "litres", "float"),
            inflow: vocabulary::column("rusty:tank", "inflow", "float"),
        });
        let name = settings::text("name");
        let (characters, bytes) = (name.chars().count(), name.len());
        log::write(&format!("{name}: {characters} characters, {bytes} bytes"));
    }
}

impl Guest for Tanks {
    fn run_system(index: u32) {
        let columns = COLUMNS.get().unwrap();
        match index {
            FILL => fill(columns),
            REPORT => report(columns),
            _ => unreachable!(),
        }
    }
}

export!(Tanks);
