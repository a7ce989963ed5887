//! All that differs between Unix and Windows.

mod child;
mod memory;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod usage;

pub use child::Child;
pub use memory::return_freed_memory;
pub use system::{copy_access, create_private_folder, own_output, state_folder};
pub use system::{on_interrupt, split_command, sync_folder, takes_escapes};
pub use usage::cpu_time;
