//! The `text` kind: what teams do with grep.

use std::ops::Range;

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::{FileMatcher, Input, Match, Recipe};
use crate::base::problem::{Problem, Result};
use crate::base::span::Span;
use crate::base::text::{count, one_line};
use crate::base::{encoding, regexes};
use crate::identity::{line, region::WHOLE_FILE};
use crate::lang::{Language, Unreadable};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "TextFields")]
pub struct Fields {
    /// Each match is a site. `^` and `$` are a line's ends.
    #[schemars(with = "Option<String>")]
    regex: Option<Spanned<String>>,
    /// A regular expression: a file whose path matches it is a site.
    #[schemars(with = "Option<String>")]
    path: Option<Spanned<String>>,
    /// With `regex`: a line that matches this holds no site. With `path`: a path that matches this is none.
    #[schemars(with = "Option<String>")]
    except: Option<Spanned<String>>,
    /// A regular expression: a file that lacks it is a site.
    #[schemars(with = "Option<String>")]
    require: Option<Spanned<String>>,
    /// With `require`: only so many of the first lines count.
    within_lines: Option<std::num::NonZeroUsize>,
    /// A file with more lines is a site.
    max_lines: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "TextOptions")]
pub struct Options {
    /// In place of the rule file's.
    max_lines: Option<usize>,
}

enum Test {
    Forbid { regex: Regex, except: Option<Regex> },
    Require { regex: Regex, written: String, within_lines: Option<usize> },
    MaxLines(usize),
    Path { regex: Regex, except: Option<Regex> },
}

pub struct Text {
    /// Empty for files of any type.
    languages: Vec<Language>,
    test: Test,
}

impl Text {
    pub fn compile(Recipe { fields, options, languages, .. }: Recipe) -> Result<Self> {
        let (file, config): (Fields, Options) = (fields.clone().finish()?, options.clone().finish()?);
        let compile = |pattern: &Spanned<String>| {
            let regex = regexes::compile_by_line(pattern.get_ref(), fields.place(pattern))?;
            if regex.find_iter("\u{1}\u{2}").any(|it| it.is_empty()) {
                let help = "make it ask for at least one character: `+` in place of `*`, and no `|` at either end";
                return Err(Problem::new("this regular expression matches every line", help).at(fields.place(pattern)));
            }
            Ok(regex)
        };
        let except = file.except.as_ref().map(compile).transpose()?;
        let test = match (&file.regex, &file.require, file.max_lines, &file.path) {
            (Some(regex), None, None, None) => Test::Forbid { regex: compile(regex)?, except },
            (None, None, None, Some(regex)) => Test::Path { regex: compile(regex)?, except },
            (None, Some(regex), None, None) => Test::Require {
                regex: compile(regex)?,
                written: regex.get_ref().clone(),
                within_lines: file.within_lines.map(usize::from),
            },
            (None, None, Some(most), None) => Test::MaxLines(config.max_lines.unwrap_or(most)),
            _ => {
                let second =
                    ["regex", "require", "max-lines", "path"].into_iter().filter_map(|it| fields.place_of(it)).nth(1);
                let message = "a text rule has one of `regex`, `require`, `max-lines` and `path`";
                return Err(Problem::new(message, "write one rule for each").at(second.unwrap_or(fields.at)));
            }
        };
        let excepted = if file.path.is_some() { "path" } else { "regex" };
        for (table, key, partner) in
            [(&fields, "except", excepted), (&fields, "within-lines", "require"), (&options, "max-lines", "max-lines")]
        {
            if let (Some(at), None) = (table.place_of(key), fields.place_of(partner)) {
                return Err(
                    Problem::new(format!("`{key}` is for a rule that has `{partner}`"), "remove the key").at(at)
                );
            }
        }
        Ok(Self { languages: languages.to_vec(), test })
    }

    fn matches(&self, path: &str, text: &str) -> Vec<Match> {
        let whole_file = |label: String| Match {
            span: Span::new(0, text.lines().next().map_or(0, str::len)),
            code: WHOLE_FILE.to_owned(),
            label: Some(label),
            ..Match::default()
        };
        match &self.test {
            Test::Forbid { regex, except } => forbidden(text, regex, except.as_ref()),
            Test::Require { regex, written, within_lines } => {
                let end = within_lines.and_then(|lines| memchr::memchr_iter(b'\n', text.as_bytes()).nth(lines - 1));
                let is_there = regex.is_match(end.map_or(text, |end| &text[..=end]));
                let place = within_lines.map_or("the file".to_owned(), |it| format!("the first {}", count(it, "line")));
                Vec::from_iter((!is_there).then(|| whole_file(format!("nothing in {place} matches `{written}`"))))
            }
            Test::Path { regex, except } => {
                let is_site = regex.is_match(path) && !except.as_ref().is_some_and(|it| it.is_match(path));
                Vec::from_iter(is_site.then(|| whole_file("this file's path is not allowed".to_owned())))
            }
            Test::MaxLines(most) => {
                let is_open = !text.is_empty() && !text.ends_with('\n');
                let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count() + usize::from(is_open);
                Vec::from_iter(
                    (lines > *most).then(|| whole_file(format!("{}, and the limit is {most}", count(lines, "line")))),
                )
            }
        }
    }
}

fn forbidden(text: &str, regex: &Regex, except: Option<&Regex>) -> Vec<Match> {
    // After the last line break there is no line for `^$` to match.
    let is_past_end = |at: usize| at == text.len() && (text.is_empty() || text.ends_with('\n'));
    // Many matches may share one very long line, so its ends are found once.
    let mut last: Option<(Range<usize>, bool)> = None;
    let mut matches = Vec::new();
    for found in regex.find_iter(text).filter(|it| !is_past_end(it.start())) {
        let (lines, is_excepted) = last.take().filter(|it| found.end() <= it.0.end).unwrap_or_else(|| {
            let lines = line::around(text, found.range());
            (lines.clone(), except.is_some_and(|it| it.is_match(&text[lines])))
        });
        if !is_excepted {
            let code = line::code(text, lines.clone(), found.range());
            matches.push(Match { span: found.range().into(), code, ..Match::default() });
        }
        last = Some((lines, is_excepted));
    }
    matches
}

impl FileMatcher for Text {
    fn has_type(&self, path: &str) -> bool {
        self.languages.is_empty() || Language::readers_of(path).any(|it| self.languages.contains(&it))
    }

    fn is_path_a_site(&self, path: &str) -> bool {
        matches!(self.test, Test::Path { .. }) && !self.matches(path, "").is_empty()
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        let text = encoding::decode(bytes);
        match &self.test {
            Test::Forbid { regex, .. } => regex.is_match(&text),
            _ => !self.matches(path, &text).is_empty(),
        }
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        Ok(self.matches(input.path, input.whole_text))
    }

    fn spelling(&self, _: &str, code: &str) -> String {
        one_line(code)
    }
}
