use crate::modyard::abi::vocabulary;
use std::sync::OnceLock;

/// The host's number for a name, which is asked for at its first use.
pub struct Handle {
    name: &'static str,
    bind: fn(&str) -> u32,
    bound: OnceLock<u32>,
}

impl Handle {
    /// `bind` is one of `vocabulary`'s functions.
    pub const fn new(bind: fn(&str) -> u32, name: &'static str) -> Self {
        let bound = OnceLock::new();
        Self { name, bind, bound }
    }

    pub const fn class(id: &'static str) -> Self {
        Self::new(vocabulary::class, id)
    }

    pub const fn field(name: &'static str) -> Self {
        Self::new(vocabulary::field, name)
    }

    /// A sound, a particle, or any other document.
    pub const fn document(id: &'static str) -> Self {
        Self::new(vocabulary::document, id)
    }

    pub fn get(&self) -> u32 {
        *self.bound.get_or_init(|| (self.bind)(self.name))
    }
}
