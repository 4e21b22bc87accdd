//! Types for what the generated bindings pass as handles and bytes. This code is yours to change.
mod columns;
mod events;
mod handle;

pub use columns::{Column, Entity, Query, Value};
pub use events::{Event, EventColumn};
pub use handle::Handle;

use crate::modyard::abi::log;

/// Without this, a panic is only "reached unreachable code".
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        let (file, line) = panic
            .location()
            .map_or(("", 0), |at| (at.file(), at.line()));
        log::abort(message, file, line);
    }));
}
