//! Reads, validates and edits registers.

mod edit;
mod entry_text;
mod layout;
pub mod merge;
pub mod pairing;
pub mod secret;
pub mod site;
mod store;
pub mod verdict;
pub mod wording;

use std::sync::Arc;

pub use edit::Change;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
pub use store::Draft;

use crate::base::document::Document;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::toml_file::{self, Table};
use crate::identity::Identity;
use crate::identity::digest::is_digest;
use crate::identity::path::with_backslashes;
use crate::register::site::{Entry, Sanction};

/// Gives code from a register the spelling that sites in that path have.
pub type Respell<'a> = &'a dyn Fn(&str, &str) -> String;

#[derive(Default)]
pub struct Register {
    pub entries: Vec<Entry>,
    /// Entries that could be read only in part, or not at all.
    pub problems: Vec<Problem>,
}

/// One sanctioned site.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Sanction")]
pub struct Written {
    /// The file, from the project's root.
    path: String,
    /// The named things around the site, joined by dots. Absent at top level.
    #[serde(rename = "in")]
    symbol: Option<String>,
    /// The site's code. It is compared as tokens.
    code: String,
    /// The call that opened the handle which is written to.
    via: Option<String>,
    /// Why the site is right, in more than 20 characters.
    reason: Option<String>,
    owner: Option<String>,
    /// The last UTC day on which the sanction holds.
    #[schemars(with = "Option<String>")]
    expires: Option<toml::Value>,
    /// Debt taken in by `init --adopt`, which nobody has reviewed yet.
    #[serde(default)]
    adopted: bool,
}

impl Register {
    /// An error if nothing in the file can be trusted.
    pub fn parse(document: &Arc<Document>, respell: Respell) -> Result<Self> {
        let mut file = Table::parse(document).map_err(|problem| match toml_file::conflict_marker(document) {
            Some(_) => {
                Problem { help: "`seamlint resolve` merges the two sides, entry by entry".to_owned(), ..problem }
            }
            None => problem,
        })?;
        let tables = file.take_list("sanction")?;
        file.expect_no_more()?;
        let mut register = Self::default();
        for mut table in tables {
            let floor = register.entries.last().map_or(0, |it| it.lines().end);
            let entry = read_entry(&mut table, respell, floor);
            // A misspelt key explains a missing one, so it is the better thing to report.
            register.problems.extend(table.expect_no_more().err().or(entry.as_ref().err().cloned()));
            register.entries.extend(entry);
        }
        Ok(register)
    }

    /// An error unless every entry was read in full.
    pub fn whole(mut self) -> Result<Self> {
        if self.problems.is_empty() { Ok(self) } else { Err(self.problems.remove(0)) }
    }
}

fn read_entry(table: &mut Table, respell: Respell, floor: usize) -> Result<Entry> {
    let mut keys: Vec<_> = table.keys().filter_map(|key| Some((key.to_owned(), table.place_of(key)?))).collect();
    keys.sort_by_key(|(_, at)| at.span);
    let place = |key: &str| table.place_of(key).unwrap_or_else(|| table.at.clone());
    let (path_at, expires_at) = (place("path"), place("expires"));
    let written: Written = table.take_fields()?;
    let path = paths::tidy_inside(&with_backslashes(&written.path)).ok_or_else(|| {
        Problem::new("this path is not inside the project", "write it from the project's root, such as \"lib/a.mjs\"")
            .at(path_at)
    })?;
    let expires = written.expires.map(|value| match value {
        toml::Value::Datetime(date) => parse_date(&date.to_string()),
        other => parse_date(other.as_str().unwrap_or_default()),
    });
    let stated = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
    let respell = |path: &str, code: &str| if is_digest(code) { code.to_owned() } else { respell(path, code) };
    let identity = Identity {
        symbol: stated(written.symbol).map(|symbol| symbol.trim().to_owned()),
        code: respell(&path, &written.code),
        via: stated(written.via).map(|via| respell(&path, &via)),
        path,
    };
    let expires = expires.transpose().map_err(|problem| problem.at(expires_at))?;
    let sanction = Sanction {
        identity,
        reason: written.reason.map(|it| it.replace("\r\n", "\n")),
        owner: stated(written.owner),
        expires,
        is_adopted: written.adopted,
    };
    Ok(Entry { sanction, at: table.at.clone(), keys, floor })
}

/// For a folder that may be somebody else's.
pub fn looks_like_one(text: &str) -> bool {
    text.contains("[[sanction]]")
}

pub fn parse_date(text: &str) -> Result<Date> {
    let date = text.trim().parse().ok().filter(|_| text.trim().as_bytes().get(4) == Some(&b'-'));
    date.ok_or_else(|| Problem::new("this is not a date", "write the year, the month and the day, as in 2027-06-30"))
}
