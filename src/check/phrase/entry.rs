//! One of a rule's phrases, and whether a term of it is meant in its sense.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::cues::{Cue, Lexicon, Window};
use super::expression::Expression;
use super::pattern::{Lists, Pattern, Sentence};
use super::{spec, syntax};
use crate::check::vocabulary::is_word_byte;
use crate::identity::phrase::Token;

/// An exception that does not hold the term is looked for this many tokens to each side, however long the sentence.
const CUE_REACH: usize = 40;

#[derive(Clone)]
pub struct Phrase {
    pub terms: Pattern,
    pub names: Pattern,
    pub expressions: Arc<[Expression]>,
    pub written: Arc<(spec::Phrase, Arc<Lists>)>,
    /// Its `near`, `cues` and `except`. Each is made when first asked: most of a large rule is never needed for one message.
    conditions: Arc<[OnceLock<Result<Condition, String>>; 3]>,
    pub rewrite: Option<String>,
}

struct Condition {
    lexicon: Lexicon,
    cue: Cue,
    /// The same, if it is an exception that lacks the term. Then it matters where each match is.
    anywhere: Option<Pattern>,
}

const EXCEPT: usize = 2;

/// For each condition of a phrase, the window from its last term in one sentence.
pub type Windows = [Option<Window>; 3];

impl Phrase {
    pub fn new(
        written: spec::Phrase,
        lists: &Arc<Lists>,
        options: &spec::Options,
        is_built_in: bool,
    ) -> Result<Self, String> {
        if written.terms.is_empty() && written.names.is_empty() && written.regex.is_none() && written.raw.is_empty() {
            return Err("a phrase needs `terms`, `names`, a `regex` or `raw`".to_owned());
        }
        let raw = written.raw.iter().filter_map(|it| with_sentinels(it, &options.sentinels));
        let regex = written.regex.iter().map(|it| Expression::new(it.clone(), false, is_built_in));
        Ok(Self {
            terms: syntax::any_of(&written.terms, lists)?,
            names: filled_names(&written.names, options.first_name.as_deref(), &options.peers),
            expressions: regex.chain(raw.map(|it| Expression::new(it, true, is_built_in))).collect::<Result<_, _>>()?,
            conditions: Arc::default(),
            rewrite: written.id.as_ref().and_then(|id| options.rewrites.get(id)).or(written.rewrite.as_ref()).cloned(),
            written: Arc::new((written, Arc::clone(lists))),
        })
    }

    /// The same, for a writer with these names.
    pub fn renamed(&self, first_name: Option<&str>, peers: &[String]) -> Self {
        Self { names: filled_names(&self.written.0.names, first_name, peers), ..self.clone() }
    }

    /// Where a term or a whole name that begins at `start` ends.
    fn end(&self, sentence: &Sentence, start: usize) -> Option<usize> {
        let name = self.names.longest(sentence, start).filter(|&end| is_whole(sentence, start..end));
        self.terms.longest(sentence, start).max(name)
    }

    pub fn fault(&self) -> Option<&String> {
        (0..=EXCEPT).find_map(|index| self.condition(index)?.as_ref().err())
    }

    /// `None` if the phrase does not have it.
    fn condition(&self, index: usize) -> Option<&Result<Condition, String>> {
        let (written, lists) = &*self.written;
        let texts = Some([&written.near, &written.cues, &written.except][index]).filter(|it| !it.is_empty())?;
        Some(self.conditions[index].get_or_init(|| {
            let (pattern, mut lexicon) = (syntax::any_of(texts, lists)?, Lexicon::for_texts(texts));
            let cue = lexicon.cue(&pattern);
            Ok(Condition { lexicon, cue, anywhere: Some(pattern).filter(|it| index == EXCEPT && !it.holds_term()) })
        }))
    }

    pub fn is_meant(&self, sentence: &Sentence, allow: &Pattern, windows: &mut Windows) -> bool {
        let term = &sentence.term;
        let matches = |pattern: &Pattern, counts: &dyn Fn(Range<usize>) -> bool| {
            let mut starts = term.start.saturating_sub(CUE_REACH)..sentence.tokens.len().min(term.end + CUE_REACH);
            starts.any(|start| pattern.longest(sentence, start).is_some_and(|end| counts(start..end)))
        };
        let overlaps = |found: Range<usize>| found.start < term.end && term.start < found.end;
        // "Training session" excuses the word that it holds, not another "session" in the sentence.
        let is_about_this =
            |found: Range<usize>| overlaps(found.clone()) || found.clone().all(|at| self.end(sentence, at).is_none());
        let mut holds = |index: usize| {
            let Condition { lexicon, cue, anywhere } = self.condition(index)?.as_ref().ok()?;
            windows[index].take_if(|it| !it.covers(sentence));
            let window = windows[index].get_or_insert_with(|| Window::around(sentence, lexicon));
            Some(window.has(cue, sentence) && anywhere.as_ref().is_none_or(|it| matches(it, &is_about_this)))
        };
        (0..EXCEPT).all(|index| holds(index) != Some(false))
            && holds(EXCEPT) != Some(true)
            && (matches!(allow, Pattern::Any(all) if all.is_empty()) || !matches(allow, &overlaps))
    }
}

/// `None` if it needs sentinels, and the project has none.
fn with_sentinels(raw: &str, sentinels: &[String]) -> Option<String> {
    let edge = |end: Option<u8>| if end.is_some_and(is_word_byte) { r"\b" } else { "" };
    let whole = |it: &str| format!("{}{}{}", edge(it.bytes().next()), regex::escape(it), edge(it.bytes().next_back()));
    let all: Vec<_> = sentinels.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).map(whole).collect();
    (!all.is_empty() || !raw.contains("$sentinels"))
        .then(|| raw.replace("$sentinels", &format!("(?:{})", all.join("|"))))
}

/// Whether a name is not a part of a longer one, as `alex-main` is of `alex-main-2`.
pub fn is_whole(sentence: &Sentence, name: Range<usize>) -> bool {
    let (text, name) = (&sentence.folded.text, bytes_of(&sentence.tokens[name]));
    let goes_on = |side: &mut dyn Iterator<Item = char>| {
        side.next().is_some_and(|c| "-_.".contains(c)) && side.next().is_some_and(char::is_alphanumeric)
    };
    !goes_on(&mut text[..name.start].chars().rev()) && !goes_on(&mut text[name.end..].chars())
}

pub fn bytes_of(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.range.start..last.range.end)
}

fn filled_names(written: &[String], first_name: Option<&str>, peers: &[String]) -> Pattern {
    let first_name = first_name.map(str::trim).filter(|name| !name.is_empty());
    let filled = |name: &String| match first_name {
        // The agent's own name is no secret, even if it lists itself.
        _ if name == "$peers" => peers
            .iter()
            .filter(|peer| first_name.is_none_or(|first_name| !peer.eq_ignore_ascii_case(first_name)))
            .cloned()
            .collect(),
        None if name.contains("$first-name") => Vec::new(),
        _ => vec![name.replace("$first-name", first_name.unwrap_or_default())],
    };
    Pattern::Any(written.iter().flat_map(filled).map(|name| Pattern::exactly(&name)).collect())
}
