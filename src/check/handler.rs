//! The `handler` kind: an error handler that does nothing, with no comment that says why.

use std::sync::OnceLock;

use regex::bytes::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::vocabulary::is_word_byte;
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
    languages: Vec<(Language, Vec<Clue>)>,
    catch_all_only: bool,
    directives: Vec<String>,
}

/// A word that a handler has. Nearly every Go file has `nil`, so what follows it is looked at too.
struct Clue {
    word: &'static str,
    harmless: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

const MOST_FOLLOWING_BYTES: usize = 600;

impl Clue {
    fn is_in(&self, bytes: &[u8]) -> bool {
        memchr::memmem::find_iter(bytes, self.word).any(|at| {
            let after = &bytes[at + self.word.len()..];
            let harmless = || self.compiled.get_or_init(|| Regex::new(&format!("(?-u)^(?:{})", self.harmless)).ok());
            !bytes[..at].last().into_iter().chain(after.first()).any(|&it| is_word_byte(it))
                && harmless().as_ref().is_none_or(|it| !it.is_match(&after[..after.len().min(MOST_FOLLOWING_BYTES)]))
        })
    }
}

impl Handlers {
    pub fn compile(Recipe { fields, options, languages, .. }: Recipe) -> Result<Self> {
        let (file, config): (Options, Options) = (fields.finish()?, options.finish()?);
        let read =
            Language::ALL.into_iter().filter(|it| it.has_facts() && (languages.is_empty() || languages.contains(it)));
        let clue = |&(word, harmless)| Clue { word, harmless, compiled: OnceLock::new() };
        Ok(Self {
            languages: read.map(|it| (it, it.profile().lexical.handler_words.iter().map(clue).collect())).collect(),
            catch_all_only: config.catch_all_only.or(file.catch_all_only).unwrap_or(false),
            directives: [file.directives, config.directives].concat(),
        })
    }

    fn clues(&self, path: &str) -> Option<&[Clue]> {
        let listed = |language| self.languages.iter().find(|(listed, _)| *listed == language);
        Language::readers_of(path).find_map(listed).map(|(_, clues)| &clues[..])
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
        self.clues(path).is_some()
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.clues(path).into_iter().flatten().any(|it| it.is_in(bytes))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_may_be_an_empty_handler_is_parsed() {
        let table: [(Language, &[&str], &str); 4] = [
            (
                Language::JavaScript,
                &[
                    "catch{}",
                    "catch (e) { // TODO\n }",
                    "catch ({ a }) {;}",
                    "p.catch(noop)",
                    "p.catch(noop)\n{ a }",
                    "p.catch(e => {})",
                    "p.then(a, b)",
                ],
                "try { a } catch (e) { // why\n log(e) } p.catch((e) => { log(e) }); p.then(a) // and then we catch it",
            ),
            (
                Language::Python,
                &[
                    "except: pass",
                    "except A\n pass",
                    "except (lambda: A)(): pass",
                    "except (A,\n B) as e:  # noqa\n  ...",
                    "except a['k']:\n pass",
                    "with suppress(Exception):",
                ],
                "except (A, B) as e:\n  # why\n  print(e)\n# all except those that we have seen\n",
            ),
            (
                Language::Rust,
                &[
                    "Err(_) => {}",
                    "Err(E(\"a)\")) => (),",
                    "Err(e) if a(e) => {}",
                    "if let Err(_) = a() {}",
                    "if let Err(_) = unsafe { a() } {}",
                    "Err(_) => { // a\n }",
                ],
                "if let Err(e) = a.b(c) { log(e) } Err(e) => { log(e) } Err(_) => return Err(E::new(format!(\"a) {}\", b)));",
            ),
            (
                Language::Go,
                &[
                    "if err != nil {}",
                    "if err != nil\r{ // a\rb\n}",
                    "if nil != err {\n}",
                    "if err != nil { // TODO\n}",
                    "if err != nil /* a */ {}",
                ],
                "if err != nil {\n // why\n return nil, err\n}\nreturn nil\n}",
            ),
        ];
        for (language, candidates, harmless) in table {
            let passes = |text: &str| {
                let mut words = language.profile().lexical.handler_words.iter();
                words.any(|&(word, harmless)| Clue { word, harmless, compiled: OnceLock::new() }.is_in(text.as_bytes()))
            };
            candidates.iter().for_each(|it| assert!(passes(it), "{it}"));
            assert!(!passes(harmless), "{harmless}");
        }
    }
}
