//! The `*** Begin Patch` format: several files, and chunks that are found by their text.

use super::{Change, Edit};

pub const BEGIN: &str = "*** Begin Patch";

#[derive(Default)]
pub struct Chunk {
    /// A line that comes before it.
    anchor: Option<String>,
    old: Vec<String>,
    new: Vec<String>,
    is_at_end: bool,
}

/// Every file that the patch names. One whose lines make no sense is still named, as an opaque change.
pub fn parse(text: &str) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    // One command may apply several.
    let mut is_within = false;
    for line in text.lines() {
        if !is_within || line.starts_with("*** End Patch") {
            is_within = !is_within && line.contains(BEGIN);
            continue;
        }
        // Inside an update, a leading space marks context, whatever follows it.
        let is_in_update = edits.last().is_some_and(|it| matches!(it.change, Change::Patch(_)));
        let marker = if is_in_update { line } else { line.trim_start() };
        let header = |name: &str| marker.strip_prefix(name).map(str::trim);
        if let Some(path) = header("*** Add File:") {
            edits.push(Edit::new(path, Change::Write(String::new())));
        } else if let Some(path) = header("*** Delete File:") {
            edits.push(Edit::new(path, Change::Delete));
        } else if let Some(path) = header("*** Update File:") {
            edits.push(Edit::new(path, Change::Patch(Vec::new())));
        } else if let Some(edit) = edits.last_mut() {
            if let Some(path) = header("*** Move to:") {
                edit.moved_to = Some(path.to_owned());
            } else if add_line(&mut edit.change, line).is_none() && !line.trim().is_empty() {
                edit.change = Change::Opaque;
            }
        }
    }
    edits
}

fn add_line(change: &mut Change, line: &str) -> Option<()> {
    match change {
        Change::Write(text) => text.extend([line.strip_prefix('+')?, "\n"]),
        Change::Patch(chunks) => match line.strip_prefix("@@").map(str::trim) {
            Some(anchor) => {
                chunks.push(Chunk { anchor: (!anchor.is_empty()).then(|| anchor.to_owned()), ..Chunk::default() });
            }
            None => {
                if chunks.is_empty() {
                    chunks.push(Chunk::default());
                }
                chunks.last_mut()?.add_line(line)?;
            }
        },
        _ => return None,
    }
    Some(())
}

impl Chunk {
    fn add_line(&mut self, line: &str) -> Option<()> {
        match line.split_at_checked(line.len().min(1))? {
            ("+", rest) => self.new.push(rest.to_owned()),
            ("-", rest) => self.old.push(rest.to_owned()),
            (" " | "", rest) => {
                self.old.push(rest.to_owned());
                self.new.push(rest.to_owned());
            }
            _ if line.trim_end() == "*** End of File" => self.is_at_end = true,
            _ => return None,
        }
        Some(())
    }
}

/// `None` if a chunk is not found.
pub fn apply(text: &str, chunks: &[Chunk]) -> Option<String> {
    let lines: Vec<&str> = text.lines().collect();
    let (mut result, mut appended, mut rest) = (Vec::new(), Vec::new(), &lines[..]);
    for chunk in chunks {
        if let Some(anchor) = &chunk.anchor {
            let (passed, later) = rest.split_at(find(rest, std::slice::from_ref(anchor), false)? + 1);
            result.extend(passed);
            rest = later;
        }
        let (mut old, mut new) = (&chunk.old[..], &chunk.new[..]);
        // A blank line that ends a chunk often only parts it from the next.
        if let ([kept @ .., blank], None) = (old, find(rest, old, chunk.is_at_end))
            && blank.is_empty()
        {
            (old, new) = (kept, new.strip_suffix(&[String::new()]).unwrap_or(new));
        }
        if old.is_empty() {
            appended.extend(new.iter().map(String::as_str));
            continue;
        }
        let start = find(rest, old, chunk.is_at_end)?;
        result.extend(rest[..start].iter().copied().chain(new.iter().map(String::as_str)));
        rest = &rest[start + old.len()..];
    }
    Some([&result[..], rest, &appended].concat().join("\n") + "\n")
}

/// Where `wanted` starts: exactly, else under ever looser comparisons.
fn find(lines: &[&str], wanted: &[String], is_at_end: bool) -> Option<usize> {
    let comparisons: [fn(&str, &str) -> bool; 4] = [
        |a, b| a == b,
        |a, b| a.trim_end() == b.trim_end(),
        |a, b| a.trim() == b.trim(),
        |a, b| a.trim().chars().map(plain).eq(b.trim().chars().map(plain)),
    ];
    let last = lines.len().checked_sub(wanted.len())?;
    comparisons.into_iter().find_map(|is_same| {
        (if is_at_end { last } else { 0 }..=last)
            .find(|&start| wanted.iter().zip(&lines[start..]).all(|(a, b)| is_same(a, b)))
    })
}

fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{201c}'..='\u{201f}' => '"',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
