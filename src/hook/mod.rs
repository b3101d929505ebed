//! The same rules inside a coding agent's loop. Only `platform` knows a wire format.
//!
//! A payload becomes a `call`; its `plan` lists concerns; their opinions reduce to a `ruling`; an adapter replies.

mod baseline;
mod call;
mod concern;
mod dispatch;
mod edit;
mod guarded;
pub mod input;
pub mod install;
mod locate;
mod plan;
mod platform;
mod process;
mod records;
mod ruling;
mod setup;
mod shell;
pub mod status;

pub use call::Invocation;
pub use dispatch::{dispatch, give_up};
pub use platform::Reply;
pub use setup::Setup;
