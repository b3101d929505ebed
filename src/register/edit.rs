//! Changes a register's text. Whatever a change does not name keeps its bytes.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::entry_text::{amended, written};
use crate::base::document::Document;
use crate::base::problem::{Problem, Result};
use crate::base::toml_file::FORMAT_VERSION;
use crate::identity::Identity;
use crate::register::site::{Entry, Sanction};

#[derive(Clone, Debug)]
pub enum Change {
    Add(Sanction),
    Remove(Entry),
    Replace(Entry, Sanction),
    /// The two halves of a `Replace` between registers. Comments go along.
    Leave(Entry),
    Arrive(Entry, Sanction),
}

impl Change {
    /// The entry that goes from the register, and the one that comes.
    pub fn sides(&self) -> (Option<&Entry>, Option<&Sanction>) {
        match self {
            Self::Add(new) | Self::Arrive(_, new) => (None, Some(new)),
            Self::Remove(old) | Self::Leave(old) => (Some(old), None),
            Self::Replace(old, new) => (Some(old), Some(new)),
        }
    }

    /// Whether something that a person wrote is in no register afterwards.
    pub fn loses_text(&self) -> bool {
        match self {
            Self::Replace(old, new) => (&old.sanction.reason, &old.sanction.owner) != (&new.reason, &new.owner),
            other => matches!(other, Self::Remove(_)),
        }
    }
}

/// The text with `changes` made. `entries` are all that it has.
pub(super) fn edited(
    document: &Arc<Document>,
    entries: &[Entry],
    changes: &[Change],
    later_twins: &[usize],
) -> Result<String> {
    let text = &document.text;
    refuse_inline(entries)?;
    let line_end = line_end_of(text);
    let mut splices: Vec<(Range<usize>, String)> = Vec::new();
    let (mut added, mut gone) = (Vec::new(), HashSet::new());
    let mut uses: HashMap<_, usize> = HashMap::new();
    let coming = changes.iter().filter_map(|it| it.sides().1);
    entries.iter().map(|it| &it.sanction).chain(coming).for_each(|it| *uses.entry(&it.identity).or_default() += 1);
    // Twins go in the order of their sites, so an entry that joins some cannot stay where it is.
    let stays = |old: &Identity, new: &Identity| old == new || old.path == new.path && uses.get(new) == Some(&1);
    for (change, &later) in changes.iter().zip(later_twins) {
        match change {
            Change::Add(sanction) => added.push((sanction, later, written(sanction))),
            Change::Replace(old, new) if stays(&old.sanction.identity, &new.identity) => {
                splices.push((old.lines(), amended(old, new)));
            }
            Change::Replace(old, _) | Change::Leave(old) => {
                added.extend(change.sides().1.map(|new| (new, later, carried(old, new))));
                let (start, end) = (old.own_comments().start, with_blank_line(document, old.own_comments_below().end));
                let would_touch = follows_text(text, start) && is_comment_at(text, end);
                splices.push((start..end, if would_touch { "\n" } else { "" }.to_owned()));
                gone.insert(old.at.span);
            }
            Change::Arrive(old, new) => added.push((new, later, carried(old, new))),
            Change::Remove(old) => {
                splices.extend(removal(document, old));
                gone.insert(old.at.span);
            }
        }
    }
    added.sort_by(|a, b| a.0.identity.cmp(&b.0.identity));
    let standing: Vec<_> = entries.iter().filter(|entry| !gone.contains(&entry.at.span)).collect();
    let mut twins: HashMap<_, Vec<_>> = HashMap::new();
    standing.iter().enumerate().for_each(|(index, it)| twins.entry(&it.sanction.identity).or_default().push(index));
    let (mut appended, mut sorted) = (Vec::new(), 0);
    for (sanction, later, entry) in added {
        sorted += standing[sorted..].iter().take_while(|it| it.sanction.identity <= sanction.identity).count();
        let among =
            |own: &Vec<usize>| own.get(own.len().saturating_sub(later)).copied().or(own.last().map(|last| last + 1));
        match standing
            .get(twins.get(&sanction.identity).and_then(among).unwrap_or(sorted))
            .map(|it| it.own_comments().start)
        {
            Some(start) => splices.push((start..start, entry + "\n")),
            None => appended.push(entry),
        }
    }
    splices.sort_by_key(|(range, _)| (range.start, range.end));

    let mut result = if text.trim().is_empty() { format!("version = {FORMAT_VERSION}\n") } else { String::new() };
    let mut copied = 0;
    for (range, replacement) in splices {
        result.extend([&text[copied..range.start.max(copied)], &replacement.replace('\n', line_end)]);
        copied = range.end.max(copied);
    }
    result.push_str(&text[copied..]);
    let blank_line = line_end.repeat(2);
    if copied == text.len() && result.ends_with(&blank_line) {
        result.truncate(result.len() - line_end.len());
    }
    for entry in appended {
        while !result.ends_with(&blank_line) {
            result.push_str(line_end);
        }
        result.push_str(&entry.replace('\n', line_end));
    }
    Ok(result)
}

pub(super) fn refuse_inline(entries: &[Entry]) -> Result<()> {
    let inline = entries.iter().find(|entry| !entry.at.span.of(&entry.at.document.text).starts_with("[["));
    let help = "write each entry as a [[sanction]] table, or edit this register by hand";
    inline.map_or(Ok(()), |it| {
        Err(Problem::new("seamlint cannot edit an inline list of entries", help).at(it.at.clone()))
    })
}

pub(super) fn line_end_of(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

fn carried(old: &Entry, new: &Sanction) -> String {
    let lines = |range: Range<usize>| String::from_iter(old.at.document.text[range].lines().flat_map(|it| [it, "\n"]));
    lines(old.own_comments()) + &amended(old, new) + &lines(old.own_comments_below())
}

/// The entry and the blank line after it. A comment above or under it stays, apart from the entries around.
fn removal(document: &Document, entry: &Entry) -> [(Range<usize>, String); 2] {
    let (lines, start, text) = (entry.lines(), entry.start_with_comments(), &document.text);
    let end = with_blank_line(document, lines.end);
    let has_comments = start < lines.start || is_comment_at(text, end);
    let blank_line = |is_needed: bool| if is_needed { "\n" } else { "" }.to_owned();
    [
        (start..start, blank_line(has_comments && follows_text(text, start))),
        (lines.start..end, blank_line(start < lines.start && lines.end < text.len())),
    ]
}

fn follows_text(text: &str, line_start: usize) -> bool {
    text[..line_start].lines().next_back().is_some_and(|it| !it.trim().is_empty())
}

fn is_comment_at(text: &str, line_start: usize) -> bool {
    text[line_start..].trim_start_matches([' ', '\t']).starts_with('#')
}

/// The end of the line that starts at `offset` if it is blank, else `offset`.
fn with_blank_line(document: &Document, offset: usize) -> usize {
    let line = document.whole_line(document.line_at(offset));
    line.filter(|line| line.start == offset && document.text[line.clone()].trim().is_empty())
        .map_or(offset, |line| line.end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::register::Register;

    /// `[a]` is short for an entry whose path is `a`.
    fn expanded(short: &str) -> String {
        let entry = |path| format!("[[sanction]]\npath = \"{path}\"\ncode = \"f()\"\n");
        ["a", "b", "c", "d"]
            .into_iter()
            .fold(short.to_owned(), |text, path| text.replace(&format!("[{path}]"), &entry(path)))
    }

    fn entries(document: &Arc<Document>) -> Vec<Entry> {
        Register::parse(document, &|_, code| code.to_owned()).unwrap().entries
    }

    #[test]
    fn a_change_leaves_all_else_as_it_is() {
        // Before; the entry that goes and the one that comes; after.
        let table = [
            ("", "", "a", "version = 1\n\n[a]"),
            ("[a]\n[c]", "", "b", "[a]\n[b]\n[c]"),
            ("[a]\n# About c.\n[c]", "", "b", "[a]\n[b]\n# About c.\n[c]"),
            ("[a]\n[b]\n[c]", "b", "", "[a]\n[c]"),
            ("[a]\n[b]", "b", "", "[a]"),
            ("[a]reason = '''See\n#1'''\n[c]", "", "b", "[a]reason = '''See\n#1'''\n[b]\n[c]"),
            ("[a]\n# Stays.\n[b]\n[c]", "b", "", "[a]\n# Stays.\n\n[c]"),
            ("[a]\n# Stays.\n[b][c]", "b", "", "[a]\n# Stays.\n\n[c]"),
            ("# The file's own.\n[b]", "", "a", "# The file's own.\n[a]\n[b]"),
            ("[a]\n# Goes along.\n[b]\n[c]", "b", "d", "[a]\n[c]\n# Goes along.\n[d]"),
            ("[a]# Goes along.\n# Too.\n\n[b]", "a", "c", "[b]\n[c]# Goes along.\n# Too.\n"),
            ("[b]\n[c]# The file's own.", "c", "a", "[a]\n[b]\n# The file's own."),
            ("[a]# About b.\n[b]", "a", "c", "# About b.\n[b]\n[c]"),
            ("[a]# About a.\n\n[c]", "", "b", "[a]# About a.\n\n[b]\n[c]"),
            ("[a]\n[b]# Stays.\n\n[c]", "b", "", "[a]\n# Stays.\n\n[c]"),
            ("[a][b]# Stays.\n\n[c]", "b", "", "[a]\n# Stays.\n\n[c]"),
            ("[a][b]\n# Apart.\n\n[c]", "b", "", "[a]\n# Apart.\n\n[c]"),
            ("[a][b]\n# Apart.\n\n[c]", "b", "d", "[a]\n# Apart.\n\n[c]\n[d]"),
            ("[a]# Stays.\n[b]\n[c]", "b", "", "[a]\n# Stays.\n\n[c]"),
            ("# The file's own.\n[a]\n[b]", "a", "c", "# The file's own.\n[b]\n[c]"),
        ];
        for ((before, goes, comes, after), line_end) in table.into_iter().flat_map(|row| [(row, "\n"), (row, "\r\n")]) {
            let document = Document::new("", expanded(before).replace('\n', line_end));
            let standing = entries(&document);
            let old = standing.iter().find(|it| it.sanction.identity.path == goes).cloned();
            let new = (!comes.is_empty())
                .then(|| entries(&Document::new("", expanded(&format!("[{comes}]")))).remove(0).sanction);
            let change = match (old, new) {
                (Some(old), Some(new)) => Change::Replace(old, new),
                (Some(old), None) => Change::Remove(old),
                (None, new) => Change::Add(new.unwrap()),
            };
            let line_end = if before.is_empty() { "\n" } else { line_end };
            assert_eq!(
                edited(&document, &standing, &[change], &[0]).unwrap(),
                expanded(after).replace('\n', line_end),
                "{before}"
            );
        }
    }
}
