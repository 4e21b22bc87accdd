use crate::modyard::abi::{queries, vocabulary};
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::{Quat, Vec3};
use std::{marker::PhantomData, sync::OnceLock};

pub type Entity = u32;

/// A Rust type that is laid out as the host lays out one of the documents' types.
pub trait Value: CheckedBitPattern + NoUninit {
    const TYPE: &str;
}

macro_rules! values {
    ($($rust:ty => $name:literal),*) => {
        $(impl Value for $rust {
            const TYPE: &str = $name;
        })*
    };
}

values! {
    bool => "bool", i32 => "int", f32 => "float", f64 => "double",
    Vec3 => "vec3", Quat => "quat", Entity => "entity"
}

pub(super) fn decode<T: Value>(bytes: &[u8]) -> Vec<T> {
    let rows = bytes.chunks_exact(size_of::<T>());
    rows.map(bytemuck::checked::pod_read_unaligned).collect()
}

/// One field of a component. A wrong name or type is a fault at its first use.
pub struct Column<T> {
    component: &'static str,
    field: &'static str,
    bound: OnceLock<u32>,
    value: PhantomData<T>,
}

impl<T: Value> Column<T> {
    pub const fn new(component: &'static str, field: &'static str) -> Self {
        Self {
            component,
            field,
            bound: OnceLock::new(),
            value: PhantomData,
        }
    }

    pub fn handle(&self) -> u32 {
        let bind = || vocabulary::column(self.component, self.field, T::TYPE);
        *self.bound.get_or_init(bind)
    }
}

/// One of the running system's queries, by its position when they are sorted by name.
/// Its entities and all its columns are in the same order.
#[derive(Clone, Copy)]
pub struct Query(pub u32);

impl Query {
    pub fn entities(self) -> Vec<Entity> {
        queries::entities(self.0)
    }

    pub fn read<T: Value>(self, column: &Column<T>) -> Vec<T> {
        decode(&queries::read(self.0, column.handle()))
    }

    pub fn write<T: Value>(self, column: &Column<T>, values: &[T]) {
        queries::write(self.0, column.handle(), bytemuck::cast_slice(values));
    }
}
