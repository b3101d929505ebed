//! A rule's own examples, and whether it still agrees with them.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::{Rule, compile_alone};
use crate::base::document::Location;
use crate::base::problem::{Problem, Result};
use crate::base::toml_file::Table;
use crate::check::{Check, Input, Matcher};
use crate::lang::{Arena, Language, Unreadable};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lists {
    /// Each of these must hold a site.
    #[schemars(with = "Vec<String>")]
    flagged: Vec<Spanned<String>>,
    /// None of these may.
    #[schemars(with = "Vec<String>")]
    silent: Vec<Spanned<String>>,
}

pub struct Example {
    pub text: String,
    pub is_flagged: bool,
    /// Absent if it may be in any language that the rule reads.
    pub language: Option<Language>,
    at: Location,
}

#[derive(Default)]
pub struct Examples(pub Vec<Example>);

impl Examples {
    pub(super) fn take(fields: &mut Table) -> Result<Self> {
        let Some(mut table) = fields.take_table("examples")? else { return Ok(Self::default()) };
        let mut lists = vec![(None, table.take_fields::<Lists>()?)];
        for language in Language::ALL {
            lists.extend(table.take::<Lists>(language.name())?.map(|it| (Some(language), it)));
        }
        table.expect_no_more()?;
        let mut examples = Vec::new();
        for (language, Lists { flagged, silent }) in lists {
            let labelled = flagged.into_iter().map(|it| (true, it)).chain(silent.into_iter().map(|it| (false, it)));
            examples.extend(labelled.map(|(is_flagged, text)| Example {
                at: table.place(&text),
                text: text.into_inner(),
                is_flagged,
                language,
            }));
        }
        Ok(Self(examples))
    }
}

impl Rule {
    /// Each way in which the rule disagrees with its examples. They run without the project's options.
    pub fn failed_examples(&self) -> Vec<Problem> {
        let check = match compile_alone(&self.file) {
            Ok(check) => check,
            Err(problem) => return vec![problem],
        };
        let mut problems: Vec<_> = self.examples.0.iter().filter_map(|it| it.failure(&self.id, &check)).collect();
        if !self.examples.0.iter().any(|example| example.is_flagged) {
            let help = "add one under [examples], as flagged = ['...']: it proves that the rule still matches";
            problems
                .push(Problem::new(format!("rule {} has no flagged example", self.id), help).at(self.file.at(0..0)));
        }
        problems
    }
}

impl Example {
    fn failure(&self, id: &str, check: &Check) -> Option<Problem> {
        let matcher = check.matcher();
        let languages = Language::ALL.into_iter().filter(|&language| self.language.is_none_or(|it| it == language));
        let paths = languages.flat_map(|language| {
            language
                .extensions()
                .iter()
                .filter(|&&it| it == language.extensions()[0] || it == "tsx")
                .map(|it| format!("example.{it}"))
                .collect::<Vec<_>>()
        });
        let is_message = self.language.is_none() && matches!(check, Check::Wording(_));
        let paths = paths.filter(|_| !is_message).chain(is_message.then(|| "example.md".to_owned()));
        let outcomes: Vec<_> =
            paths.filter(|path| matcher.reads(path)).map(|path| self.is_matched(matcher, &path)).collect();
        let problem = match (outcomes.iter().flatten().max(), outcomes.first()) {
            (Some(&is_matched), _) if is_matched == self.is_flagged => return None,
            (Some(false), _) => {
                Problem::new(format!("rule {id} missed a flagged example"), "widen the rule, or correct the example")
            }
            (Some(true), _) => Problem::new(
                format!("rule {id} is noisy: it matched a silent example"),
                "narrow the rule, or correct the example",
            ),
            (None, Some(Err(error))) => Problem::new(
                format!("an example of rule {id} cannot be read: {}", error.cause),
                "make it a whole, valid file",
            ),
            (None, _) => {
                Problem::new(format!("rule {id} does not read this example's language"), "add the language to the rule")
            }
        };
        Some(problem.at(self.at.clone()))
    }

    fn is_matched(&self, matcher: &dyn Matcher, path: &str) -> std::result::Result<bool, Unreadable> {
        let arena = Arena::default();
        let mut found = matcher.find(&Input::new(&arena, path, &self.text))?;
        found.retain(|it| !it.is_excused);
        Ok(!found.is_empty() && matcher.may_match(path, self.text.as_bytes()))
    }
}
