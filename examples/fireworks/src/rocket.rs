//! The documents' names that the systems share.
use crate::boundary::{Column, Event, EventColumn, Handle, Query, Value};
use crate::modyard::abi::fields;
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::{Quat, Vec3};

/// In the order of the field's `values`.
#[derive(Clone, Copy, PartialEq, CheckedBitPattern, NoUninit)]
#[repr(u8)]
pub enum Stage {
    Ready,
    Fizzing,
    Climbing,
}

impl Value for Stage {
    const TYPE: &str = "enum";
}

/// Each system's only query.
pub const ROCKETS: Query = Query(0);

pub static POSITION: Column<Vec3> = Column::new("transform", "position");
pub static ROTATION: Column<Quat> = Column::new("transform", "rotation");
pub static VELOCITY: Column<Vec3> = Column::new("dynamics", "velocity");
pub static STAGE: Column<Stage> = Column::new("fireworks:rocket", "stage");
pub static BURNT_S: Column<f32> = Column::new("fireworks:rocket", "burntS");

/// In kelvins above the air.
pub static HEAT: Handle = Handle::field("heat");

pub static BURST: Event = Event::new("fireworks:Burst");
pub static BURST_POSITION: EventColumn<Vec3> = EventColumn::new("fireworks:Burst", "position");

pub fn sample(field: &Handle, at: Vec3) -> f32 {
    fields::sample(field.get(), &[at.x, at.z])[0]
}
