//! Reads the TOML that people write, with errors that point at a line and say what to do.

use std::ops::Range;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::document::{Document, Location};
use crate::base::globs::{Globs, Origin, Pattern};
use crate::base::problem::{Problem, Result};
use crate::base::shapes::field_names;
use crate::base::text::suggest;

/// The only version of the config, rule and register formats so far.
pub const FORMAT_VERSION: i64 = 1;

pub fn conflict_marker(document: &Arc<Document>) -> Option<Location> {
    let (start, marker) = document.text.match_indices("<<<<<<<").find(|(at, _)| document.position(*at).column == 1)?;
    Some(document.at(start..start + marker.len()))
}

/// Keys and values of a TOML file, each with its place.
#[derive(Clone)]
pub struct Table<'a> {
    pub at: Location,
    entries: DeTable<'a>,
    /// Keys that were taken out, and so are valid here too.
    taken: Vec<&'static str>,
    /// The files that its entries come from. Spans count as if those were one text.
    sources: Arc<[Source]>,
}

#[derive(Clone)]
struct Source {
    start: usize,
    document: Arc<Document>,
    origin: Origin,
}

impl<'a> Table<'a> {
    /// Reads a whole file and checks its `version`.
    pub fn parse(document: &'a Arc<Document>) -> Result<Self> {
        Self::parse_from(document, Origin::Own)
    }

    pub fn parse_from(document: &'a Arc<Document>, origin: Origin) -> Result<Self> {
        let text = &document.text;
        if let Some(marker) = conflict_marker(document) {
            return Err(Problem::new(
                "a merge conflict is left in this file",
                "finish the merge, and delete the marker lines",
            )
            .at(marker));
        }
        let entries = DeTable::parse(text).map_err(|error| syntax_problem(document, &error))?.into_inner();
        Self::of_file(document, origin, entries)
    }

    /// `entries` are those of the whole file.
    pub fn of_file(document: &Arc<Document>, origin: Origin, entries: DeTable<'a>) -> Result<Self> {
        let sources = [Source { start: 0, document: Arc::clone(document), origin }].into();
        let mut table = Self { at: document.at(0..0), entries, taken: Vec::new(), sources };
        match table.take::<Spanned<i64>>("version")? {
            Some(version) if *version.get_ref() != FORMAT_VERSION => {
                let message = format!("this seamlint reads version {FORMAT_VERSION}, not {}", version.get_ref());
                Err(Problem::new(message, "upgrade seamlint, or correct the number").at(table.place(&version)))
            }
            _ => Ok(table),
        }
    }

    pub fn empty() -> Self {
        Self { at: Document::new("", "").at(0..0), entries: DeTable::new(), taken: Vec::new(), sources: [].into() }
    }

    /// With the keys of `lower` that it does not have itself. Each keeps its place and origin.
    pub fn over(mut self, lower: Self) -> Self {
        let by = self.sources.last().map_or(0, |it| it.start + it.document.text.len() + 1);
        for (key, value) in shifted(lower.entries, by) {
            self.entries.entry(key).or_insert(value);
        }
        let further = lower.sources.iter().map(|it| Source { start: it.start + by, ..it.clone() });
        Self { sources: self.sources.iter().cloned().chain(further).collect(), ..self }
    }

    /// Lets `change` rewrite each string that was written in a folder above the project, given its keys and origin.
    pub fn rewrite_from_above(&mut self, change: impl Fn(&[&str], &str, &Origin) -> Option<String>) {
        let mut entries = std::mem::take(&mut self.entries);
        for (key, value) in entries.iter_mut() {
            if let origin @ Origin::Above(_) = self.origin(value) {
                rewrite(&[key.get_ref()], value.get_mut(), &|keys, text| change(keys, text, &origin));
            }
        }
        self.entries = entries;
    }

    /// Who wrote each of its keys.
    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.entries.values().map(|it| self.origin(it))
    }

    /// The place of a string, at any depth but not under the key `except`, of which `is_wanted` holds.
    pub fn find_text(&self, except: &str, is_wanted: &dyn Fn(&str) -> bool) -> Option<Location> {
        let mut pending = Vec::from_iter(self.entries.iter().filter(|it| it.0.get_ref() != except).map(|it| it.1));
        while let Some(value) = pending.pop() {
            match value.get_ref() {
                DeValue::String(text) if is_wanted(text) => return Some(self.place(value)),
                DeValue::Array(items) => pending.extend(items.iter()),
                DeValue::Table(inner) => {
                    pending.extend(inner.iter().filter(|it| it.0.get_ref() != except).map(|it| it.1))
                }
                _ => {}
            }
        }
        None
    }

    fn source(&self, offset: usize) -> Option<&Source> {
        self.sources.iter().rfind(|it| it.start <= offset)
    }

    fn locate(&self, span: Range<usize>) -> Location {
        let source = self.source(span.start);
        source.map_or_else(|| self.at.clone(), |it| it.document.at(span.start - it.start..span.end - it.start))
    }

    fn origin<T>(&self, value: &Spanned<T>) -> Origin {
        self.source(value.span().start).map(|it| it.origin.clone()).unwrap_or_default()
    }

    pub fn place<T>(&self, value: &Spanned<T>) -> Location {
        self.locate(value.span())
    }

    /// From the key to the end of its value.
    pub fn place_of(&self, key: &str) -> Option<Location> {
        let (key, value) = self.entries.get_key_value(key)?;
        Some(self.locate(key.span().start..value.span().end.max(key.span().end)))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(|key| key.get_ref().as_ref())
    }

    pub fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.taken.push(key);
        let value = self.entries.remove(key).map(|value| T::deserialize(value.into_deserializer()));
        value.transpose().map_err(|error| self.problem(&error))
    }

    /// Takes out the keys that `T` has, and leaves the others.
    pub fn take_fields<T: DeserializeOwned>(&mut self) -> Result<T> {
        let fields = field_names::<T>();
        self.taken.extend(fields);
        let entries = fields.iter().filter_map(|&field| self.entries.remove_entry(field)).collect();
        self.part(self.at.clone(), entries).finish()
    }

    /// Takes out a `[key]` table.
    pub fn take_table(&mut self, key: &'static str) -> Result<Option<Self>> {
        self.taken.push(key);
        self.entries.remove(key).map(|value| self.nested(value, &format!("[{key}]"))).transpose()
    }

    /// Takes out `[key.name]` tables.
    pub fn take_named(&mut self, key: &'static str) -> Result<Vec<(String, Self)>> {
        let shape = format!("[{key}.NAME]");
        let named = self.take_table(key)?.into_iter().flat_map(|table| table.entries);
        named.map(|(name, value)| Ok((name.into_inner().into_owned(), self.nested(value, &shape)?))).collect()
    }

    /// Takes out `[[key]]` tables.
    pub fn take_list(&mut self, key: &'static str) -> Result<Vec<Self>> {
        self.taken.push(key);
        let Some(value) = self.entries.remove(key) else { return Ok(Vec::new()) };
        let (at, shape) = (self.place(&value), format!("[[{key}]]"));
        match value.into_inner() {
            DeValue::Array(items) => items.into_iter().map(|item| self.nested(item, &shape)).collect(),
            _ => Err(Problem::new(format!("`{key}` is a list of tables"), format!("start each with {shape}")).at(at)),
        }
    }

    fn part(&self, at: Location, entries: DeTable<'a>) -> Self {
        Self { at, entries, taken: Vec::new(), sources: Arc::clone(&self.sources) }
    }

    fn nested(&self, value: Spanned<DeValue<'a>>, shape: &str) -> Result<Self> {
        let at = self.place(&value);
        match value.into_inner() {
            DeValue::Table(entries) => Ok(self.part(at, entries)),
            other => Err(Problem::new(
                format!("expected a table, found {}", other.type_str()),
                format!("write it as {shape}"),
            )
            .at(at)),
        }
    }

    /// Reads all that is left as a `T`.
    pub fn finish<T: DeserializeOwned>(mut self) -> Result<T> {
        let entries = Spanned::new(self.at.span.range(), std::mem::take(&mut self.entries));
        T::deserialize(entries.into_deserializer()).map_err(|error| self.problem(&error))
    }

    /// An error if any key is left.
    pub fn expect_no_more(&self) -> Result<()> {
        self.entries.keys().next().map_or(Ok(()), |key| {
            let help = suggest(key.get_ref(), self.taken.iter().copied());
            Err(Problem::new(format!("unknown key `{}`", key.get_ref()), help).at(self.place(key)))
        })
    }

    pub fn globs(&self, patterns: &[Spanned<String>]) -> Result<Globs> {
        Globs::new(patterns.iter().map(|it| self.pattern(it.get_ref(), it)).collect())
    }

    /// A path pattern that is written in `value`.
    pub fn pattern<T>(&self, text: &str, value: &Spanned<T>) -> Pattern {
        Pattern { text: text.to_owned(), at: Some(self.place(value)), origin: self.origin(value) }
    }

    fn problem(&self, error: &toml::de::Error) -> Problem {
        let message = error.message();
        // serde says: unknown field `typed`, expected one of `known`, `known`.
        let mut quoted = message.split('`').skip(1).step_by(2);
        let problem = match (message.split(" `").next(), quoted.next()) {
            (Some("unknown field"), Some(typed)) => {
                Problem::new(format!("unknown key `{typed}`"), suggest(typed, quoted.chain(self.taken.iter().copied())))
            }
            (Some("unknown variant"), Some(typed)) => {
                Problem::new(format!("unknown value `{typed}`"), suggest(typed, quoted))
            }
            (Some("missing field"), Some(key)) => {
                Problem::new(format!("`{key}` is missing"), format!("add a line `{key} = ...`"))
            }
            _ => Problem::new(
                message
                    .replace("a sequence", "a list in [brackets]")
                    .replace("expected i64", "expected a number, without quotes"),
                "correct the value on this line",
            ),
        };
        problem.at(error.span().map_or_else(|| self.at.clone(), |span| self.locate(span)))
    }
}

fn shifted(table: DeTable, by: usize) -> DeTable {
    fn moved<T>(value: Spanned<T>, by: usize, inner: impl Fn(T) -> T) -> Spanned<T> {
        Spanned::new(value.span().start + by..value.span().end + by, inner(value.into_inner()))
    }
    fn shifted_value(value: Spanned<DeValue>, by: usize) -> Spanned<DeValue> {
        moved(value, by, |value| match value {
            DeValue::Table(table) => DeValue::Table(shifted(table, by)),
            DeValue::Array(items) => DeValue::Array(items.into_iter().map(|it| shifted_value(it, by)).collect()),
            plain => plain,
        })
    }
    table.into_iter().map(|(key, value)| (moved(key, by, |it| it), shifted_value(value, by))).collect()
}

fn rewrite(keys: &[&str], value: &mut DeValue, change: &dyn Fn(&[&str], &str) -> Option<String>) {
    match value {
        DeValue::String(text) => {
            if let Some(new) = change(keys, text) {
                *text = new.into();
            }
        }
        DeValue::Array(items) => items.iter_mut().for_each(|it| rewrite(keys, it.get_mut(), change)),
        DeValue::Table(table) => {
            table.iter_mut().for_each(|(key, it)| rewrite(&[keys, &[key.get_ref()]].concat(), it.get_mut(), change));
        }
        _ => {}
    }
}

fn syntax_problem(document: &Arc<Document>, error: &toml::de::Error) -> Problem {
    let at = document.at(error.span().unwrap_or(0..0));
    let line = document.line(at.line()).map_or("", |line| &document.text[line]);
    let help = if line.starts_with(">>>>>>>") || line.starts_with("=======") {
        "this is a merge conflict marker: finish the merge and delete it"
    } else if line.starts_with("```") {
        "this is a Markdown fence that was copied along: delete it"
    } else if line.contains(['“', '”', '‘', '’']) {
        "TOML needs straight quotes (\" or '), not curly ones"
    } else if line.contains('\u{a0}') {
        "this line has a no-break space: replace it with a plain one"
    } else if error.message().contains("escape") || error.message().contains("unicode") {
        "a backslash in double quotes starts an escape: use single quotes, or / in a path"
    } else {
        "correct the TOML on this line"
    };
    Problem::new(format!("not valid TOML: {}", error.message().trim_end()), help).at(at)
}
