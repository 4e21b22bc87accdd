use crate::boundary::{Entity, Event, EventColumn};
use crate::modyard::abi::io;
use crate::rocket::{ROCKETS, STAGE, Stage};

/// Raised by whichever mod provides fire, for anything that catches.
static CAUGHT_FIRE: EventColumn<Entity> = EventColumn::new("OnIgnite", "entity");
static SUNSET: Event = Event::new("OnSunset");

/// Lights the fuse of each rocket that a player has used, or that has caught fire.
/// At sunset, the first lights itself.
pub fn run() {
    let used = (0..io::count()).map(|signal| io::entities(signal)[0]);
    let mut lit: Vec<Entity> = used.chain(CAUGHT_FIRE.read()).collect();
    if SUNSET.count() > 0 {
        lit.extend(ROCKETS.entities().first());
    }
    if lit.is_empty() {
        return;
    }
    let mut stages = ROCKETS.read(&STAGE);
    for (rocket, stage) in ROCKETS.entities().iter().zip(&mut stages) {
        if *stage == Stage::Ready && lit.contains(rocket) {
            *stage = Stage::Fizzing;
        }
    }
    ROCKETS.write(&STAGE, &stages);
}
