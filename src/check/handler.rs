//! The `handler` kind: an error handler that does nothing, with no comment that says why.

use schemars::JsonSchema;
use serde::Deserialize;

use super::trigger::{Prefilter, Role, Trigger};
use super::{FileMatcher, Input, Match, Recipe};
use crate::base::problem::Result;
use crate::identity::tokens::{self, lexer};
use crate::lang::facts::EmptyHandler;
use crate::lang::{Language, Unreadable};

/// These may stand in the rule file too.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "HandlerOptions")]
pub struct Options {
    /// Leave out handlers that name the errors they take.
    catch_all_only: Option<bool>,
    /// A comment that begins with one of these speaks to a tool, and explains nothing.
    directives: Vec<String>,
}

pub struct Handlers {
    languages: Vec<(Language, Prefilter)>,
    catch_all_only: bool,
    directives: Vec<String>,
}

impl Handlers {
    pub fn compile(Recipe { fields, options, languages, .. }: Recipe) -> Result<Self> {
        let (file, config): (Options, Options) = (fields.finish()?, options.finish()?);
        let read =
            Language::ALL.into_iter().filter(|it| it.has_facts() && (languages.is_empty() || languages.contains(it)));
        Ok(Self {
            languages: read
                .map(|language| {
                    (
                        language,
                        Prefilter::new(&Trigger::Any(
                            language
                                .profile()
                                .lexical
                                .handler_words
                                .iter()
                                .map(|it| Trigger::word(it, Role::Any))
                                .collect(),
                        )),
                    )
                })
                .collect(),
            catch_all_only: config.catch_all_only.or(file.catch_all_only).unwrap_or(false),
            directives: [file.directives, config.directives].concat(),
        })
    }

    fn prefilter(&self, path: &str) -> Option<&Prefilter> {
        let language = Language::of_path(path)?;
        self.languages.iter().find(|(listed, _)| *listed == language).map(|(_, prefilter)| prefilter)
    }

    /// A comment counts inside the handler, at the end of its last line, or on the line above one that starts a line.
    fn is_explained(&self, language: Language, text: &str, handler: &EmptyHandler) -> bool {
        let (before, after) = (&text[..handler.span.range().start], &text[handler.span.range().end..]);
        let mut lines_before = before.rsplitn(3, '\n');
        let starts_line =
            lines_before.next().is_some_and(|start| start.trim_start_matches([' ', '\t', '.']).is_empty());
        let above = lines_before
            .next()
            .filter(|line| starts_line && line.trim_start().starts_with(language.profile().lexical.comment_starts));
        let line_end = after.get(..after.floor_char_boundary(400)).and_then(|near| near.lines().next());
        let mut tokens = [Some(handler.span.of(text)), line_end, above]
            .into_iter()
            .flatten()
            .flat_map(|part| lexer::Lexer::new(language.dialect(), part));
        tokens.any(|token| token.kind == lexer::TokenKind::Comment && self.explains(token.text))
    }

    /// Whether a comment stands above the one line that holds both the handler and what it guards.
    fn is_statement_explained(&self, language: Language, text: &str, handler: &EmptyHandler) -> bool {
        let mut lines = text[..handler.span.range().start].rsplitn(3, '\n').map(str::trim_start);
        let is_whole = lines.next().is_some_and(|start| !start.starts_with(['}', ')', ']']))
            && !handler.span.of(text).contains('\n');
        let above = lines.next().filter(|line| is_whole && line.starts_with(language.profile().lexical.comment_starts));
        above
            .into_iter()
            .flat_map(|line| lexer::Lexer::new(language.dialect(), line))
            .any(|it| it.kind == lexer::TokenKind::Comment && self.explains(it.text))
    }

    fn explains(&self, comment: &str) -> bool {
        // A reason may follow a directive: `# noqa: E722 - best effort`.
        let mut parts = comment
            .split(" - ")
            .flat_map(|part| part.split(" -- "))
            .flat_map(|part| part.split(" #"))
            .flat_map(|part| part.split(" //"));
        parts.any(|part| {
            let words = part.trim_matches(|c: char| !c.is_alphanumeric());
            !words.is_empty() && !self.directives.iter().any(|directive| words.starts_with(directive))
        })
    }
}

impl FileMatcher for Handlers {
    fn has_type(&self, path: &str) -> bool {
        self.prefilter(path).is_some()
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.prefilter(path).is_some_and(|prefilter| prefilter.passes(bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let facts = &input.tree()?.facts;
        let wanted = facts.empty_handlers.iter().filter(|it| it.is_catch_all || !self.catch_all_only);
        let matches = wanted.filter(|it| !self.is_explained(facts.language, input.text, it)).map(|handler| Match {
            span: handler.span,
            symbol: facts.symbol_at(handler.span).map(str::to_owned),
            code: tokens::canonical(input.dialect(), &handler.code),
            is_excused: handler.is_picked_out || self.is_statement_explained(facts.language, input.text, handler),
            ..Match::default()
        });
        Ok(matches.collect())
    }
}
