//! The `flow` kind: a tainted value reaches a sink. With a `[destination]`, the sink must write a file in place.

mod file_write;
mod plain;
mod policy;
pub mod spec;

use super::{Matcher, Recipe, by_language};
use crate::base::problem::{Problem, Result};

pub fn compile(Recipe { mut fields, options, languages, .. }: Recipe) -> Result<Box<dyn Matcher>> {
    let parts = by_language::take::<spec::Calls>(&mut fields, languages)?;
    let spec::Fields { destination } = fields.take_fields()?;
    by_language::expect_some(&parts, &fields, "`sources` and `sinks`")?;
    for (language, calls, at) in &parts {
        by_language::expect_facts(*language, at)?;
        if calls.sinks.is_empty() || (calls.sources.is_empty() && destination.is_none()) {
            let message = format!("this flow rule has no `sources` or no `sinks` for {}", language.name());
            return Err(Problem::new(message, "list both").at(at.clone()));
        }
    }
    Ok(match destination {
        Some(destination) => Box::new(file_write::FileWrites::compile(parts, destination, options)?),
        None => Box::new(options.expect_no_more().map(|()| plain::PlainFlow::new(parts))?),
    })
}
