//! The small language of terms, cues and exceptions. It matches words, so it needs no compiling.
//!
//! `{a,b c,}` lists alternatives, `*` is any letters of one word, `...` is up to five words, `$name` is a list,
//! `@` is the term that a cue is about, `<name>` is a capitalised word and `<break>` is punctuation or an end.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;

use crate::base::wildcard::is_like;
use crate::check::trigger::Trigger;
use crate::identity::phrase::{Folded, Token};

pub const GAP: usize = 5;

pub type Lists = BTreeMap<String, Pattern>;

#[derive(Clone, Debug)]
pub enum Pattern {
    /// `joint` must join it to the word before; it is set only for exact names.
    Word {
        text: CompactString,
        joint: Option<Option<char>>,
    },
    Sequence(Arc<[Pattern]>),
    Any(Arc<[Pattern]>),
    Gap,
    Term,
    Name,
    Break,
}

/// One sentence, and the term in it that is being decided.
#[derive(Clone)]
pub struct Sentence<'a> {
    pub folded: &'a Folded,
    pub tokens: &'a [Token],
    pub term: Range<usize>,
}

impl Sentence<'_> {
    pub fn word(&self, index: usize) -> Option<&str> {
        self.tokens.get(index).map(|token| &self.folded.text[token.range.clone()])
    }

    /// Punctuation, unlike a URL.
    pub fn is_mark(&self, token: &Token) -> bool {
        token.range.len() <= 3 && !token.is_word
    }
}

impl Pattern {
    /// A name as it is written, with its hyphens.
    pub fn exactly(name: &str) -> Self {
        let folded = Folded::of(name);
        let word = |(index, token): (usize, Token)| Self::Word {
            text: folded.text[token.range].into(),
            joint: (index > 0).then_some(token.joint),
        };
        Self::Sequence(folded.tokens().into_iter().enumerate().map(word).collect())
    }

    /// The furthest token at which a match that begins at `start` ends.
    pub fn longest(&self, sentence: &Sentence, start: usize) -> Option<usize> {
        let mut ends = Vec::new();
        self.ends(sentence, start, &mut ends);
        ends.into_iter().max().filter(|&end| end > start)
    }

    fn ends(&self, sentence: &Sentence, at: usize, ends: &mut Vec<usize>) {
        let token = sentence.tokens.get(at);
        match self {
            Self::Word { text, joint } => {
                let fits = sentence.word(at).is_some_and(|word| is_like(text, word))
                    && token.is_some_and(|it| {
                        joint.is_none_or(|joint| it.joint == joint) && (it.is_word || !text.contains('*'))
                    });
                ends.extend(fits.then_some(at + 1));
            }
            Self::Any(choices) => choices.iter().for_each(|choice| choice.ends(sentence, at, ends)),
            Self::Sequence(parts) => {
                let Some((first, rest)) = parts.split_first() else { return ends.push(at) };
                let mut reached = Vec::new();
                first.ends(sentence, at, &mut reached);
                for part in rest {
                    if reached.is_empty() {
                        return;
                    }
                    std::mem::take(&mut reached).into_iter().for_each(|from| part.ends(sentence, from, &mut reached));
                    reached.sort_unstable();
                    reached.dedup();
                }
                ends.extend(reached);
            }
            Self::Gap => ends.extend(at..=sentence.tokens.len().min(at + GAP)),
            Self::Term => ends.extend((at == sentence.term.start).then_some(sentence.term.end)),
            Self::Name => ends.extend(token.filter(|it| sentence.folded.is_capitalised(it)).map(|_| at + 1)),
            Self::Break => {
                ends.extend((at == 0 || token.is_none()).then_some(at));
                ends.extend(token.filter(|it| sentence.is_mark(it)).map(|_| at + 1));
            }
        }
    }

    /// Whether every match of it has the term in it.
    pub fn holds_term(&self) -> bool {
        match self {
            Self::Any(choices) => choices.iter().all(Self::holds_term),
            Self::Sequence(parts) => parts.iter().any(Self::holds_term),
            other => matches!(other, Self::Term),
        }
    }

    /// Sets `words` to some of which every match has one, and gives how many tokens may come before it. Long words are
    /// rare, so it takes those.
    pub fn key<'p>(&'p self, words: &mut Vec<&'p str>) -> Option<usize> {
        words.clear();
        self.add_key(words).map(|(lead, _)| lead)
    }

    /// Gives the tokens that may come before, and the length of the shortest word. Without a key, `words` may still grow.
    fn add_key<'p>(&'p self, words: &mut Vec<&'p str>) -> Option<(usize, usize)> {
        match self {
            Self::Word { text, .. } if !text.bytes().any(|it| it == b'*') => {
                words.push(text);
                Some((0, text.len()))
            }
            Self::Any(choices) => choices.iter().try_fold((0, usize::MAX), |(lead, shortest), it| {
                it.add_key(words).map(|(own, length)| (lead.max(own), shortest.min(length)))
            }),
            Self::Sequence(parts) => {
                let (start, mut best) = (words.len(), None::<(usize, usize, usize)>);
                for (index, part) in parts.iter().enumerate() {
                    let end = words.len();
                    match part.add_key(words).filter(|it| best.is_none_or(|(.., shortest)| it.1 > shortest)) {
                        Some((lead, shortest)) => {
                            words.drain(start..end);
                            best = Some((index, lead, shortest));
                        }
                        None => words.truncate(end),
                    }
                }
                best.map(|(index, lead, shortest)| {
                    (lead + parts[..index].iter().map(Self::most_tokens).sum::<usize>(), shortest)
                })
            }
            _ => None,
        }
    }

    fn most_tokens(&self) -> usize {
        match self {
            Self::Any(choices) => choices.iter().map(Self::most_tokens).max().unwrap_or(0),
            Self::Sequence(parts) => parts.iter().map(Self::most_tokens).sum(),
            Self::Gap => GAP,
            _ => 1,
        }
    }

    /// Itself, or each of its choices.
    pub fn alternatives(&self) -> Vec<&Self> {
        if let Self::Any(choices) = self { choices.iter().flat_map(Self::alternatives).collect() } else { vec![self] }
    }

    /// What a file's letters must hold for this to match.
    pub fn trigger(&self) -> Trigger {
        match self {
            Self::Word { text, .. } => Trigger::letters_of(text),
            Self::Any(choices) => Trigger::Any(choices.iter().map(Self::trigger).collect()),
            Self::Sequence(parts) => Trigger::All(parts.iter().map(Self::trigger).collect()),
            _ => Trigger::All(Vec::new()),
        }
    }
}
