//! From a flow rule as it is written to what the taint core runs.

use super::spec;
use crate::base::shapes::Short;
use crate::check::conditions::Conditions;
use crate::check::names::NameSet;
use crate::check::taint::{Extent, Policy, Sink, Slot};

/// `names` compiles a list of names. A source or sink that has a format counts only if that is among `formats`.
pub fn policy(calls: &spec::Calls, names: &dyn Fn(&[String]) -> NameSet, formats: &[String], extent: Extent) -> Policy {
    let sources = calls.sources.iter().map(|Short(it)| it).filter(|it| is_on(&it.format, formats));
    let (plain, narrowed): (Vec<_>, Vec<_>) = sources.partition(|it| it.wanted.is_empty() && it.without.is_empty());
    let plain: Vec<_> = plain.iter().flat_map(|it| it.calls.clone()).collect();
    let narrowed = narrowed.iter().map(|it| names(&it.calls).only_if(Conditions::new(&it.wanted, &it.without)));
    let sinks = calls.sinks.iter().filter(|it| is_on(&it.0.format, formats));
    let encoders = calls.sinks.iter().flat_map(|it| it.0.on.clone());
    Policy {
        sources: [names(&plain)].into_iter().chain(narrowed).collect(),
        sinks: sinks.map(|Short(written)| sink(written, names)).collect(),
        propagators: names(&calls.through.iter().cloned().chain(encoders).collect::<Vec<_>>()),
        sanitizers: names(&calls.sanitizers),
        trusted: NameSet::default(),
        stream_origins: calls.openers.iter().map(|it| names(&it.calls)).collect(),
        publishers: calls.renames.iter().map(|Short(it)| names(&it.calls)).collect(),
        extent,
        passes_unknown_calls: false,
        foreign_text: Vec::new(),
    }
}

pub fn is_on(format: &Option<String>, formats: &[String]) -> bool {
    format.as_ref().is_none_or(|format| formats.contains(format))
}

pub fn sink(written: &spec::Sink, names: &dyn Fn(&[String]) -> NameSet) -> Sink {
    Sink {
        names: names(&written.calls).only_if(Conditions::new(&written.wanted, &written.without)),
        data: written.data.clone().unwrap_or(Slot::Named("any".to_owned())),
        path: written.path.clone(),
        stream: written.handle.clone(),
        mode: written.mode.clone(),
        mode_option: written.mode_option.clone(),
        appends: written.appends,
        is_source: written.format.is_some(),
        on: (!written.on.is_empty()).then(|| names(&written.on)),
    }
}
