//! A rule's phrases, and finding them in a passage.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::entry::{Phrase, Windows, bytes_of, is_whole};
use super::expression::Expression;
use super::pattern::{Pattern, Sentence};
use super::skim;
use crate::base::span::Span;
use crate::check::trigger::Trigger;
use crate::check::vocabulary::{Word, hash};
use crate::identity::phrase::{Folded, Token};
use crate::prose::{Message, Passage};

/// A phrase, found.
pub struct Hit {
    pub span: Span,
    /// Its folded words.
    pub phrase: String,
    /// In a file, the same with a few words on each side.
    pub context: String,
    pub rewrite: Option<String>,
}

/// Which of the phrases in a passage count.
#[derive(Clone, Copy)]
enum Reading<'r> {
    File,
    /// A rendered message, on its own.
    Shown,
    /// The same, where the written one is read too.
    Rendered,
    /// A message as it is written. Markup between words puts their sense in doubt, so of words this adds only those
    /// that rendering hides.
    Written(&'r Message),
}

/// One of a phrase's terms or names.
struct Term {
    phrase: usize,
    pattern: Pattern,
    is_name: bool,
}

/// Which terms may begin near a word.
#[derive(Default)]
struct Index {
    terms: Vec<Term>,
    /// Sorted: a word, a term that it is a key of, and how many tokens may come before it.
    keys: Vec<(Word, usize, usize)>,
    /// The same for the terms with no key.
    unindexed: Vec<(Word, usize, usize)>,
}

impl Index {
    fn of(phrases: &[Phrase]) -> Self {
        let mut this = Self::default();
        for (phrase, it) in phrases.iter().enumerate() {
            for (all, is_name) in [(&it.terms, false), (&it.names, true)] {
                this.terms.extend(all.alternatives().into_iter().map(|it| Term {
                    phrase,
                    pattern: it.clone(),
                    is_name,
                }));
            }
        }
        let mut words = Vec::new();
        for (index, term) in this.terms.iter().enumerate() {
            match term.pattern.key(&mut words) {
                Some(lead) => this.keys.extend(words.iter().map(|it| (hash(it.as_bytes()), index, lead))),
                None => this.unindexed.push((0, index, 0)),
            }
        }
        this.keys.sort_unstable();
        this
    }

    fn near(&self, token: &str) -> impl Iterator<Item = &(Word, usize, usize)> {
        let key = hash(token.as_bytes());
        let first = self.keys.partition_point(|it| it.0 < key);
        self.keys[first..].iter().take_while(move |it| it.0 == key).chain(&self.unindexed)
    }
}

pub struct Book {
    phrases: Vec<Phrase>,
    /// Made when first needed: a book that is renamed never needs its own.
    index: OnceLock<Index>,
    allow: Pattern,
    rewrites: BTreeMap<String, String>,
}

impl Book {
    pub fn new(phrases: Vec<Phrase>, allow: Pattern, rewrites: &BTreeMap<String, String>) -> Self {
        let rewrites = rewrites.iter().map(|(words, rewrite)| (Folded::of(words).text, rewrite.clone())).collect();
        Self { phrases, index: OnceLock::new(), allow, rewrites }
    }

    pub fn trigger(&self) -> Trigger {
        let each = self.phrases.iter().filter(|it| !it.written.0.messages_only).flat_map(|it| {
            [it.terms.trigger(), it.names.trigger()].into_iter().chain(it.expressions.iter().map(Expression::trigger))
        });
        Trigger::Any(each.collect())
    }

    /// The same book, for a writer with these names.
    pub fn renamed(&self, first_name: Option<&str>, peers: &[String]) -> Self {
        let phrases = self.phrases.iter().map(|it| it.renamed(first_name, peers)).collect();
        Self { phrases, index: OnceLock::new(), allow: self.allow.clone(), rewrites: self.rewrites.clone() }
    }

    pub fn find_in_file(&self, passages: &[Passage]) -> Vec<Hit> {
        passages.iter().flat_map(|passage| self.find(passage, Reading::File)).collect()
    }

    /// What every reader sees.
    pub fn find_shown(&self, message: &Message) -> Vec<Hit> {
        message.rendered.iter().flat_map(|passage| self.find(passage, Reading::Shown)).collect()
    }

    /// What some reader may see.
    pub fn find_in_message(&self, message: &Message) -> Vec<Hit> {
        let mut hits: Vec<_> = message.rendered.iter().flat_map(|it| self.find(it, Reading::Rendered)).collect();
        hits.extend(self.find(&message.written, Reading::Written(message)));
        hits.sort_by_key(|hit| hit.span.start);
        hits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        hits
    }

    fn find(&self, passage: &Passage, reading: Reading) -> Vec<Hit> {
        let raw = if matches!(reading, Reading::Rendered) { Vec::new() } else { self.raw_matches(passage) };
        let is_read = |&(it, at): &(char, Span)| match reading {
            Reading::Written(message) => !(it.is_ascii_punctuation() || it.is_whitespace() || message.shows(at)),
            _ => true,
        };
        if raw.is_empty() && !passage.characters.iter().any(is_read) {
            return Vec::new();
        }
        let folded = Folded::new(&passage.characters);
        let tokens = folded.tokens();
        let (mut hits, mut passed) = (Vec::new(), 0);
        let is_mentioned = |term: &Range<usize>| matches!(reading, Reading::Written(it) if it.mentions(folded.source(&tokens[term.start].range).range().start));
        let in_tokens = |(index, at)| Some((index, tokens_at(&tokens, at, |it| folded.source(&it.range).range())?));
        let mut raw: Vec<_> = raw.into_iter().filter_map(in_tokens).filter(|(_, term)| !is_mentioned(term)).collect();
        raw.sort_by_key(|(_, term)| term.start);
        let mut raw = raw.into_iter().peekable();
        for tokens in tokens.split_inclusive(|token| folded.ends_sentence(token)) {
            let mut sentence = Sentence { folded: &folded, tokens, term: 0..0 };
            let is_hidden = |token: &Token| match reading {
                Reading::Written(message) => token.is_word && !message.shows(folded.source(&token.range)),
                _ => true,
            };
            let mut candidates = if tokens.iter().any(is_hidden) { self.candidates(&sentence) } else { Vec::new() };
            candidates.retain(|(_, term)| tokens[term.clone()].iter().any(is_hidden));
            while let Some((index, term)) = raw.next_if(|(_, term)| term.start < passed + tokens.len()) {
                candidates.push((index, term.start - passed..tokens.len().min(term.end - passed)));
            }
            passed += tokens.len();
            candidates.retain(|&(index, _)| {
                !self.phrases[index].written.0.messages_only || !matches!(reading, Reading::File)
            });
            candidates.sort_by_key(|(index, term)| (*index, term.start));
            let mut is_taken = vec![false; if candidates.is_empty() { 0 } else { tokens.len() }];
            for of_one in candidates.chunk_by(|a, b| a.0 == b.0) {
                let mut windows = Windows::default();
                for (index, term) in of_one {
                    let phrase = &self.phrases[*index];
                    sentence.term = term.clone();
                    if !is_taken[term.clone()].contains(&true) && phrase.is_meant(&sentence, &self.allow, &mut windows)
                    {
                        is_taken[term.clone()].fill(true);
                        hits.push(self.hit(&sentence, phrase, reading));
                    }
                }
            }
        }
        hits.sort_by_key(|hit| hit.span);
        hits
    }

    fn expressions(&self, are_raw: bool) -> impl Iterator<Item = (usize, &Expression)> {
        let all =
            self.phrases.iter().enumerate().flat_map(|(index, it)| it.expressions.iter().map(move |it| (index, it)));
        all.filter(move |(_, it)| it.is_raw == are_raw)
    }

    /// Each phrase's terms in the sentence, before cues and exceptions.
    fn candidates(&self, sentence: &Sentence) -> Vec<(usize, Range<usize>)> {
        let all = self.index.get_or_init(|| Index::of(&self.phrases));
        // For each term, the first start that has not been tried.
        let (tokens, mut found, mut tried) = (sentence.tokens, Vec::new(), FxHashMap::default());
        for start in 0..tokens.len() {
            for &(_, index, lead) in all.near(sentence.word(start).unwrap_or_default()) {
                let term = &all.terms[index];
                let first = start.saturating_sub(lead).max(tried.insert(index, start + 1).unwrap_or(0));
                for start in first..=start {
                    let end = term
                        .pattern
                        .longest(sentence, start)
                        .filter(|&end| !term.is_name || is_whole(sentence, start..end));
                    found.extend(end.map(|end| (term.phrase, start..end)));
                }
            }
        }
        found.sort_by_key(|(phrase, term)| (*phrase, term.start, Reverse(term.end)));
        found.dedup_by_key(|(phrase, term)| (*phrase, term.start));
        let whole = bytes_of(tokens);
        let text = &sentence.folded.text[whole.clone()];
        let skimmed = LazyCell::new(|| skim::Text::new(text));
        for (index, regex) in self.expressions(false) {
            for matched in regex.find_in(text, &skimmed) {
                let matched = whole.start + matched.start..whole.start + matched.end;
                found.extend(tokens_at(tokens, matched, |it| it.range.clone()).map(|term| (index, term)));
            }
        }
        found
    }

    /// Each phrase's `raw` matches in the whole passage, by their bytes in its source.
    fn raw_matches(&self, passage: &Passage) -> Vec<(usize, Range<usize>)> {
        let text = LazyCell::new(|| passage.characters.iter().map(|it| it.0).collect::<String>());
        let starts = LazyCell::new(|| text.char_indices().map(|it| it.0).collect::<Vec<_>>());
        let source = |byte: usize| passage.characters[starts.partition_point(|&it| it <= byte) - 1].1;
        let (skimmed, mut found) = (LazyCell::new(|| skim::Text::new(&text)), Vec::new());
        for (index, regex) in self.expressions(true) {
            for matched in regex.find_in(&text, &skimmed).into_iter().filter(|it| !it.is_empty()) {
                found.push((index, source(matched.start).range().start..source(matched.end - 1).range().end));
            }
        }
        found
    }

    fn hit(&self, sentence: &Sentence, phrase: &Phrase, reading: Reading) -> Hit {
        let text = &sentence.folded.text;
        let (whole, term) = (bytes_of(sentence.tokens), bytes_of(&sentence.tokens[sentence.term.clone()]));
        let words = &text[term.clone()];
        Hit {
            span: sentence.folded.source(&term),
            phrase: words.to_owned(),
            context: matches!(reading, Reading::File)
                .then(|| sentence.folded.in_context(&term, &whole))
                .unwrap_or_default(),
            rewrite: self.rewrites.get(words).or(phrase.rewrite.as_ref()).cloned(),
        }
    }
}

/// The tokens that a match touches; `None` if it is only a part of a URL or a mailbox.
fn tokens_at(
    tokens: &[Token],
    matched: Range<usize>,
    range_of: impl Fn(&Token) -> Range<usize>,
) -> Option<Range<usize>> {
    let first = tokens.partition_point(|token| range_of(token).end <= matched.start);
    let end = tokens.partition_point(|token| range_of(token).start < matched.end);
    let is_in_address = end == first + 1 && !tokens[first].is_word && range_of(&tokens[first]).len() > matched.len();
    (first < end && !is_in_address).then_some(first..end)
}
