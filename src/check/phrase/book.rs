//! A rule's phrases, and finding them in a passage.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::expression::Expression;
use super::pattern::{Lists, Pattern, Sentence};
use super::spec;
use crate::base::span::Span;
use crate::check::trigger::Trigger;
use crate::identity::phrase::{Folded, Token};
use crate::prose::Passage;

/// Cues are looked for this many tokens to each side, however long the sentence.
const CUE_REACH: usize = 40;

/// A phrase, found.
pub struct Hit {
    pub span: Span,
    /// Its folded words.
    pub phrase: String,
    /// The same, with a few words on each side.
    pub context: String,
    pub rewrite: Option<String>,
}

#[derive(Clone)]
pub struct Phrase {
    terms: Pattern,
    /// With `$first-name` and `$peers` still in them.
    written_names: Vec<String>,
    names: Pattern,
    regex: Option<Arc<Expression>>,
    cues: Option<Pattern>,
    near: Option<Pattern>,
    except: Pattern,
    rewrite: Option<String>,
}

pub struct Book {
    phrases: Vec<Phrase>,
    /// The phrases that can begin with each word, and those that can begin with any.
    by_first_word: FxHashMap<String, Vec<usize>>,
    unindexed: Vec<usize>,
    allow: Pattern,
    rewrites: BTreeMap<String, String>,
}

impl Phrase {
    pub fn new(written: &spec::Phrase, lists: &Lists, options: &spec::Options) -> Result<Self, String> {
        if written.terms.is_empty() && written.names.is_empty() && written.regex.is_none() {
            return Err("a phrase needs `terms`, `names` or a `regex`".to_owned());
        }
        let if_any = |texts: &[String]| (!texts.is_empty()).then(|| Pattern::any_of(texts, lists)).transpose();
        let regex = written.regex.as_deref().map(Expression::new);
        Ok(Self {
            terms: Pattern::any_of(&written.terms, lists)?,
            written_names: written.names.clone(),
            names: filled_names(&written.names, options.first_name.as_deref(), &options.peers),
            regex: regex.transpose()?.map(Arc::new),
            cues: if_any(&written.cues)?,
            near: if_any(&written.near)?,
            except: Pattern::any_of(&written.except, lists)?,
            rewrite: written.id.as_ref().and_then(|id| options.rewrites.get(id)).or(written.rewrite.as_ref()).cloned(),
        })
    }

    /// Where a term or a whole name that begins at `start` ends.
    fn end(&self, sentence: &Sentence, start: usize) -> Option<usize> {
        let is_whole = |&end: &usize| {
            let text = &sentence.folded.text;
            let (before, after) =
                (&text[..sentence.tokens[start].range.start], &text[sentence.tokens[end - 1].range.end..]);
            let goes_on = |side: &mut dyn Iterator<Item = char>| {
                side.next().is_some_and(|c| "-_.".contains(c)) && side.next().is_some_and(char::is_alphanumeric)
            };
            !goes_on(&mut before.chars().rev()) && !goes_on(&mut after.chars())
        };
        self.terms.longest(sentence, start).max(self.names.longest(sentence, start).filter(is_whole))
    }

    fn is_meant(&self, sentence: &Sentence, allow: &Pattern) -> bool {
        let term = &sentence.term;
        let starts = || term.start.saturating_sub(CUE_REACH)..sentence.tokens.len().min(term.end + CUE_REACH);
        let matches = |pattern: &Pattern, counts: &dyn Fn(Range<usize>) -> bool| {
            starts().any(|start| pattern.longest(sentence, start).is_some_and(|end| counts(start..end)))
        };
        let overlaps = |found: Range<usize>| found.start < term.end && term.start < found.end;
        // "Training session" excuses the word that it holds, not another "session" in the sentence.
        let is_about_this =
            |found: Range<usize>| overlaps(found.clone()) || found.clone().all(|at| self.end(sentence, at).is_none());
        [&self.near, &self.cues].into_iter().flatten().all(|needed| matches(needed, &|_| true))
            && !matches(&self.except, &is_about_this)
            && !matches(allow, &overlaps)
    }
}

impl Book {
    pub fn new(phrases: Vec<Phrase>, allow: Pattern, rewrites: &BTreeMap<String, String>) -> Self {
        let (mut by_first_word, mut unindexed) = (FxHashMap::<String, Vec<usize>>::default(), Vec::new());
        for (index, phrase) in phrases.iter().enumerate() {
            let mut words = Vec::new();
            if phrase.terms.first_words(&mut words) && phrase.names.first_words(&mut words) {
                words.sort_unstable();
                words.dedup();
                words.into_iter().for_each(|word| by_first_word.entry(word.to_owned()).or_default().push(index));
            } else {
                unindexed.push(index);
            }
        }
        let rewrites = rewrites.iter().map(|(words, rewrite)| (Folded::of(words).text, rewrite.clone())).collect();
        Self { phrases, by_first_word, unindexed, allow, rewrites }
    }

    pub fn trigger(&self) -> Trigger {
        let each = self.phrases.iter().flat_map(|it| {
            [it.terms.trigger(), it.names.trigger()].into_iter().chain(it.regex.as_deref().map(Expression::trigger))
        });
        Trigger::Any(each.collect())
    }

    /// The same book, for a writer with these names.
    pub fn renamed(&self, first_name: Option<&str>, peers: &[String]) -> Self {
        let rename = |it: &Phrase| Phrase { names: filled_names(&it.written_names, first_name, peers), ..it.clone() };
        let renamed = Self::new(self.phrases.iter().map(rename).collect(), self.allow.clone(), &BTreeMap::new());
        Self { rewrites: self.rewrites.clone(), ..renamed }
    }

    pub fn find_all(&self, passages: &[Passage]) -> Vec<Hit> {
        passages.iter().flat_map(|passage| self.find(passage)).collect()
    }

    fn find(&self, passage: &Passage) -> Vec<Hit> {
        let folded = Folded::new(&passage.characters);
        let tokens = folded.tokens();
        let mut hits = Vec::new();
        for tokens in tokens.split_inclusive(|token| folded.ends_sentence(token)) {
            let mut sentence = Sentence { folded: &folded, tokens, term: 0..0 };
            let mut is_taken = vec![false; tokens.len()];
            for (index, term) in self.candidates(&sentence) {
                sentence.term = term.clone();
                if !is_taken[term.clone()].contains(&true) && self.phrases[index].is_meant(&sentence, &self.allow) {
                    is_taken[term].fill(true);
                    hits.push(self.hit(&sentence, &self.phrases[index]));
                }
            }
        }
        hits.sort_by_key(|hit| hit.span);
        hits
    }

    /// Each phrase's terms in the sentence, before cues and exceptions, in the rule's order.
    fn candidates(&self, sentence: &Sentence) -> Vec<(usize, Range<usize>)> {
        let tokens = sentence.tokens;
        let mut found = Vec::new();
        for start in 0..tokens.len() {
            let indexed = sentence.word(start).and_then(|word| self.by_first_word.get(word));
            for &index in indexed.into_iter().flatten().chain(&self.unindexed) {
                found.extend(self.phrases[index].end(sentence, start).map(|end| (index, start..end)));
            }
        }
        let whole = bytes_of(tokens);
        for (index, regex) in
            self.phrases.iter().enumerate().filter_map(|(index, it)| Some((index, it.regex.as_ref()?)))
        {
            for matched in regex.find_in(&sentence.folded.text[whole.clone()]) {
                let first = tokens.partition_point(|token| token.range.end <= whole.start + matched.start);
                let end = tokens.partition_point(|token| token.range.start < whole.start + matched.end);
                let is_in_address =
                    end == first + 1 && !tokens[first].is_word && tokens[first].range.len() > matched.len();
                found.extend((first < end && !is_in_address).then_some((index, first..end)));
            }
        }
        found.sort_by_key(|(index, term)| (*index, term.start));
        found
    }

    fn hit(&self, sentence: &Sentence, phrase: &Phrase) -> Hit {
        let text = &sentence.folded.text;
        let (whole, term) = (bytes_of(sentence.tokens), bytes_of(&sentence.tokens[sentence.term.clone()]));
        let words = &text[term.clone()];
        Hit {
            span: sentence.folded.source(&term),
            phrase: words.to_owned(),
            context: sentence.folded.in_context(&term, &whole),
            rewrite: self.rewrites.get(words).or(phrase.rewrite.as_ref()).cloned(),
        }
    }
}

fn bytes_of(tokens: &[Token]) -> Range<usize> {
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
