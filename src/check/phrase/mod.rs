//! The `phrase` kind: wording in what people will read.

mod book;
mod cues;
mod entry;
mod expression;
mod literals;
mod pattern;
pub mod peers;
mod skim;
pub mod spec;
mod syntax;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use book::Book;
pub use book::Hit;
use entry::Phrase;
use literals::{given_to, only_these, reaching_calls};
use pattern::{Lists, Pattern};
use toml::Spanned;

use super::names::NameSet;
use super::trigger::Prefilter;
use super::{FileMatcher, Input, Match, Recipe};
use crate::base::document::Location;
use crate::base::problem::{Problem, Result};
use crate::base::shapes::Short;
use crate::base::text::suggest;
use crate::identity::phrase::stored;
use crate::lang::component::is_astro;
use crate::lang::{Language, Unreadable};
use crate::prose::{self, Format, Message, Parts, Passage};

pub struct Phrases {
    book: Book,
    options: spec::Options,
    languages: Vec<Language>,
    prefilter: OnceLock<Prefilter>,
}

/// Who is writing a message, on top of what the config says.
#[derive(Clone, Debug, Default)]
pub struct Persona {
    pub first_name: Option<String>,
    pub peers: Vec<String>,
}

impl Phrases {
    pub fn compile(Recipe { mut fields, options, languages, read, is_built_in, .. }: Recipe) -> Result<Self> {
        let (at, options_at) = (fields.at.clone(), options.at.clone());
        let mut options = options.finish::<spec::Options>()?.over(fields.take_fields()?);
        let fields: spec::Fields = fields.finish()?;
        if fields.phrases.is_empty() {
            return Err(
                Problem::new("this phrase rule has no `phrases`", "add a [[phrases]] table with `terms`").at(at)
            );
        }
        if let Some(file) = options.peers_file.as_deref().map(read).transpose()?.flatten() {
            options.peers.extend(peers::names(&file)?);
        }
        let wrong =
            |at: Location| |cause: String| Problem::new(cause, "see the patterns in docs/writing-rules.md").at(at);
        // A list may use those above it.
        let mut written: Vec<_> = fields.lists.into_iter().collect();
        written.sort_by_key(|(_, list)| list.span().start);
        let mut lists = Lists::new();
        for (name, list) in written {
            let pattern = syntax::any_of(list.get_ref(), &lists).map_err(wrong(at.document.at(list.span())))?;
            lists.insert(name, pattern);
        }
        let id_of = |it: &Spanned<Short<spec::Phrase>>| it.get_ref().0.id.clone();
        let ids: Vec<_> = fields.phrases.iter().filter_map(id_of).collect();
        if let Some(unknown) = options.off.iter().find(|it| !ids.contains(it)) {
            let help = suggest(unknown, ids.iter().map(String::as_str).collect::<BTreeSet<_>>());
            return Err(Problem::new(format!("`off` has `{unknown}`, which is no phrase's id"), help).at(options_at));
        }
        let lists = Arc::new(lists);
        let is_on = |it: &Spanned<_>| id_of(it).is_none_or(|id| !options.off.contains(&id));
        let phrases = fields.phrases.into_iter().filter(is_on).map(|written| {
            let wrong = wrong(at.document.at(written.span()));
            let checked = |it: Phrase| if is_built_in { Ok(it) } else { it.fault().cloned().map_or(Ok(it), Err) };
            Phrase::new(written.into_inner().0, &lists, &options, is_built_in).and_then(checked).map_err(wrong)
        });
        let allow = syntax::any_of(&options.allow, &lists).map_err(wrong(options_at))?;
        let book = Book::new(phrases.collect::<Result<_>>()?, allow, &options.rewrites);
        Ok(Self { book, options, languages: languages.to_vec(), prefilter: OnceLock::new() })
    }

    /// A matcher for these terms alone.
    pub fn of_terms(terms: &[String]) -> std::result::Result<Self, String> {
        let options = spec::Options::default();
        let phrase = Phrase::new(
            spec::Phrase { terms: terms.to_vec(), ..spec::Phrase::default() },
            &Arc::default(),
            &options,
            false,
        )?;
        let book = Book::new(vec![phrase], Pattern::Any([].into()), &options.rewrites);
        Ok(Self { book, options, languages: Vec::new(), prefilter: OnceLock::new() })
    }

    /// The phrases that some reader may see in a message that `persona` wrote.
    pub fn find_in_message(&self, message: &Message, persona: &Persona) -> Vec<Hit> {
        self.for_writer(persona, |book| book.find_in_message(message))
    }

    /// Whether every reader sees one. A disclosure in a comment is none.
    pub fn is_shown_in(&self, message: &Message, persona: &Persona) -> bool {
        self.for_writer(persona, |book| !book.find_shown(message).is_empty())
    }

    fn for_writer<T>(&self, persona: &Persona, read: impl FnOnce(&Book) -> T) -> T {
        if persona.first_name.is_none() && persona.peers.is_empty() {
            return read(&self.book);
        }
        let first_name = persona.first_name.as_deref().or(self.options.first_name.as_deref());
        read(&self.book.renamed(first_name, &[&self.options.peers[..], &persona.peers].concat()))
    }

    fn literals(&self, input: &Input) -> std::result::Result<Vec<Passage>, Unreadable> {
        let tree = input.tree()?;
        let spec::Options { within_calls, outside_calls, .. } = &self.options;
        if within_calls.is_empty() && outside_calls.is_empty() {
            return Ok(prose::of_literals(tree, input.text, |_| true));
        }
        let graph = input.graph()?;
        let names = |written| NameSet::of_project(tree.facts.language, written);
        let (sent, kept_back) =
            (reaching_calls(&graph, &names(within_calls)), only_these(&graph, given_to(&graph, &names(outside_calls))));
        graph.finish()?;
        let is_read = |literal| (within_calls.is_empty() || sent.contains(&literal)) && !kept_back.contains(&literal);
        Ok(prose::of_literals(tree, input.text, is_read))
    }
}

impl FileMatcher for Phrases {
    fn has_type(&self, path: &str) -> bool {
        let is_listed = |language| self.languages.is_empty() || self.languages.contains(&language);
        Format::of_path(path).is_some() && (is_astro(path) || Language::of_path(path).is_none_or(is_listed))
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        let contains = |mark: &str| memchr::memmem::find(bytes, mark.as_bytes()).is_some();
        match Format::of_path(path) {
            // These always parse, and markup can split any word.
            Some(Format::Markdown | Format::Mdx | Format::Html) => true,
            Some(Format::Plain) => !bytes.contains(&0),
            _ if ["\\u", "\\U", "\\x", "\\N", "&#", "</"].into_iter().any(contains) => true,
            _ => self.prefilter.get_or_init(|| Prefilter::new(&self.book.trigger())).passes(&letters(bytes)),
        }
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let parts = Parts { fenced_code: self.options.fenced_code, front_matter: self.options.front_matter };
        let passages = match Format::of_path(input.path) {
            Some(Format::Code) => self.literals(input)?,
            Some(format) => format.passages(input.whole_text, parts)?,
            None => Vec::new(),
        };
        // Registers hold the phrases of an Astro page without a symbol.
        let symbol_at =
            |span| Some(input).filter(|it| !is_astro(it.path))?.tree().ok()?.facts.symbol_at(span).map(str::to_owned);
        let found = self.book.find_in_file(&passages).into_iter().map(|hit| Match {
            span: hit.span,
            symbol: symbol_at(hit.span),
            code: hit.context,
            subject: Some(hit.phrase),
            hint: hit.rewrite.map(|rewrite| format!("Instead: {rewrite}")),
            ..Match::default()
        });
        Ok(found.collect())
    }

    fn spelling(&self, _: &str, code: &str) -> String {
        stored(code)
    }
}

/// Only the letters and digits, in lower case, so that nothing between them can hide a word.
fn letters(bytes: &[u8]) -> Vec<u8> {
    use unicode_normalization::UnicodeNormalization;
    let kept = |byte: u8| byte.is_ascii_alphanumeric().then(|| byte.to_ascii_lowercase());
    if bytes.is_ascii() {
        return bytes.iter().copied().filter_map(kept).collect();
    }
    crate::base::encoding::decode(bytes).nfkd().filter_map(|c| u8::try_from(c).ok()).filter_map(kept).collect()
}
