//! The last verdict of each concern, and the tools that none could judge.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use walkdir::WalkDir;

use super::records::{self, Record};
use crate::base::text::name_of;

pub fn lines(root: &Path) -> Vec<String> {
    let files = WalkDir::new(records::sessions_folder(root))
        .min_depth(2)
        .max_depth(2)
        .into_iter()
        .flatten()
        .map(|it| it.into_path());
    let (lists, files): (Vec<_>, Vec<_>) = files.partition(|it| it.ends_with(records::UNKNOWN_TOOLS));
    let is_record = |file: &&std::path::PathBuf| file.extension().is_some_and(|it| it == "json");
    let mut all: Vec<Record> = files.iter().filter(is_record).filter_map(|file| records::read_json(file)).collect();
    all.sort_by(|a, b| a.stamp.time.cmp(&b.stamp.time));
    let last: BTreeMap<_, _> = all.iter().map(|record| (&record.said.concern, record)).collect();
    let unknown: BTreeSet<_> = lists.iter().filter_map(|it| records::read_json::<Vec<String>>(it)).flatten().collect();
    let mut lines: Vec<_> = last.into_values().flat_map(describe).collect();
    if !unknown.is_empty() {
        lines.push(format!("unknown tools, allowed unchecked: {}", Vec::from_iter(unknown).join(", ")));
        lines.push("    if one of them writes files or runs commands, stop it with a [[hooks.require]]".into());
    }
    if lines.is_empty() {
        lines.push(
            "no verdicts in any open session; if an agent is at work here, run `seamlint hook install --platform NAME`"
                .into(),
        );
    }
    lines
}

fn describe(Record { stamp, said }: &Record) -> Vec<String> {
    let event = stamp.event.map_or_else(|| "an unknown event".to_owned(), name_of);
    let (decision, platform) = (name_of(said.decision), name_of(stamp.platform));
    let headline = format!(
        "{}: {decision} on {event} ({platform}, session {}, {}, {:.1} ms)",
        said.concern, stamp.session_id, stamp.time, said.duration_ms
    );
    std::iter::once(headline).chain(said.reason.lines().map(|line| format!("    {line}"))).collect()
}
