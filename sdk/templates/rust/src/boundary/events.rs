use super::{Handle, Value, columns::decode};
use crate::modyard::abi::{events, vocabulary};
use std::{marker::PhantomData, sync::OnceLock};

pub struct Event(Handle);

impl Event {
    pub const fn new(name: &'static str) -> Self {
        Self(Handle::new(vocabulary::event, name))
    }

    /// How many the running system has received.
    pub fn count(&self) -> u32 {
        events::count(self.0.get())
    }

    /// Each value comes from `EventColumn::is`. Fields that are left out take their defaults.
    pub fn raise(&self, values: &[(u32, &[u8])]) {
        let (columns, bytes): (Vec<u32>, Vec<&[u8]>) = values.iter().copied().unzip();
        events::raise(self.0.get(), &columns, &bytes.concat());
    }
}

/// One field of an event. A wrong name or type is a fault at its first use.
pub struct EventColumn<T> {
    event: &'static str,
    field: &'static str,
    bound: OnceLock<u32>,
    value: PhantomData<T>,
}

impl<T: Value> EventColumn<T> {
    pub const fn new(event: &'static str, field: &'static str) -> Self {
        Self {
            event,
            field,
            bound: OnceLock::new(),
            value: PhantomData,
        }
    }

    /// Its value in each event that the running system has received.
    pub fn read(&self) -> Vec<T> {
        decode(&events::read(self.handle()))
    }

    pub fn is<'a>(&self, value: &'a T) -> (u32, &'a [u8]) {
        (self.handle(), bytemuck::bytes_of(value))
    }

    fn handle(&self) -> u32 {
        let bind = || vocabulary::event_column(self.event, self.field, T::TYPE);
        *self.bound.get_or_init(bind)
    }
}
