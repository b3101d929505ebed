//! Whether any of a phrase's cues is near a term. All starts are tried at once, as the bits of one number.

use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::pattern::{GAP, Pattern, Sentence};
use crate::base::wildcard::is_like;

/// A cue lies between so many tokens before the start of its term, and so many after.
const BEFORE: usize = 40;
const AFTER: usize = 64;

/// Bit `n` is the place before a window's token `n`.
type Places = u128;
const MOST_TOKENS: usize = Places::BITS as usize - 1;

/// A [`Pattern`] whose words have numbers.
#[derive(Clone)]
pub enum Cue {
    /// Any one of these.
    Words(Arc<[usize]>),
    Word(usize),
    Sequence(Arc<[Cue]>),
    Any(Arc<[Cue]>),
    Gap,
    Term,
    Name,
    Break,
}

/// The words of some cues.
#[derive(Default)]
pub struct Lexicon {
    numbers: FxHashMap<CompactString, usize>,
    /// Those with a `*`, by their first byte.
    wildcards: FxHashMap<u8, Vec<(CompactString, usize)>>,
    /// The lists so far, each with its choices, which tell it from others. Cues use the same few again and again.
    lists: Vec<(Arc<[Pattern]>, Cue)>,
}

impl Lexicon {
    /// Empty, with room for their words.
    pub fn for_texts(texts: &[String]) -> Self {
        let room = texts.iter().map(String::len).sum::<usize>() / 4;
        Self { numbers: FxHashMap::with_capacity_and_hasher(room, Default::default()), ..Self::default() }
    }

    pub fn cue(&mut self, pattern: &Pattern) -> Cue {
        match pattern {
            Pattern::Word { text, .. } => Cue::Word(self.number(text)),
            Pattern::Sequence(parts) => Cue::Sequence(parts.iter().map(|it| self.cue(it)).collect()),
            Pattern::Any(choices) if Arc::strong_count(choices) == 1 => self.any_of(choices),
            Pattern::Any(list) => {
                let known = self.lists.iter().find(|it| Arc::ptr_eq(&it.0, list)).map(|it| it.1.clone());
                known.unwrap_or_else(|| {
                    let cue = self.any_of(list);
                    self.lists.push((Arc::clone(list), cue.clone()));
                    cue
                })
            }
            Pattern::Gap => Cue::Gap,
            Pattern::Term => Cue::Term,
            Pattern::Name => Cue::Name,
            Pattern::Break => Cue::Break,
        }
    }

    fn any_of(&mut self, choices: &[Pattern]) -> Cue {
        let (mut words, mut others) = (Vec::with_capacity(choices.len()), Vec::new());
        for choice in choices {
            match self.cue(choice) {
                Cue::Word(word) => words.push(word),
                Cue::Words(more) => words.extend_from_slice(&more),
                other => others.push(other),
            }
        }
        if others.is_empty() {
            return Cue::Words(words.into());
        }
        others.extend((!words.is_empty()).then(|| Cue::Words(words.into())));
        if let [only] = &others[..] { only.clone() } else { Cue::Any(others.into()) }
    }

    fn number(&mut self, text: &str) -> usize {
        let next = self.numbers.len();
        if let Some(&known) = self.numbers.get(text) {
            return known;
        } else if let Some(first) = text.bytes().next().filter(|_| text.bytes().any(|it| it == b'*')) {
            self.wildcards.entry(first).or_default().push((text.into(), next));
        }
        self.numbers.insert(text.into(), next);
        next
    }
}

/// Where the words of a lexicon are in a stretch of one sentence.
pub struct Window {
    tokens: Range<usize>,
    words: Vec<Places>,
    names: Places,
    marks: Places,
    /// The sentence's start and end, if they are in it.
    edges: Places,
}

fn reach(sentence: &Sentence) -> Range<usize> {
    sentence.term.start.saturating_sub(BEFORE)..sentence.tokens.len().min(sentence.term.start + AFTER)
}

impl Window {
    pub fn around(sentence: &Sentence, lexicon: &Lexicon) -> Self {
        let start = reach(sentence).start;
        let tokens = start..sentence.tokens.len().min(start + MOST_TOKENS);
        let edges = Places::from(start == 0) | Places::from(tokens.end == sentence.tokens.len()) << tokens.len();
        let mut this = Self { words: vec![0; lexicon.numbers.len()], tokens, names: 0, marks: 0, edges };
        for (at, token) in sentence.tokens[this.tokens.clone()].iter().enumerate() {
            let (word, here) = (&sentence.folded.text[token.range.clone()], 1 << at);
            let firsts = word.bytes().take(1).chain([b'*']).filter(|_| token.is_word);
            let wild = firsts.filter_map(|it| lexicon.wildcards.get(&it)).flatten().filter(|it| is_like(&it.0, word));
            wild.map(|it| &it.1).chain(lexicon.numbers.get(word)).for_each(|&it| this.words[it] |= here);
            this.names |= if sentence.folded.is_capitalised(token) { here } else { 0 };
            this.marks |= if sentence.is_mark(token) { here } else { 0 };
        }
        this
    }

    pub fn covers(&self, sentence: &Sentence) -> bool {
        let reach = reach(sentence);
        self.tokens.start <= reach.start && reach.end <= self.tokens.end
    }

    /// Only for a term that it covers.
    pub fn has(&self, cue: &Cue, sentence: &Sentence) -> bool {
        let (reach, place) = (reach(sentence), |token: usize| -> Places { 1 << (token - self.tokens.start) });
        let within = (place(reach.end) - place(reach.start)) | place(reach.end);
        let term = [sentence.term.start, sentence.term.end.min(reach.end)].map(place);
        self.ends(cue, within, term) & within != 0
    }

    fn ends(&self, cue: &Cue, starts: Places, term: [Places; 2]) -> Places {
        match cue {
            Cue::Word(word) => (starts & self.words[*word]) << 1,
            Cue::Words(words) => (starts & words.iter().fold(0, |all, &it| all | self.words[it])) << 1,
            Cue::Sequence(parts) => {
                parts.iter().try_fold(starts, |at, it| Some(self.ends(it, at, term)).filter(|&it| it != 0)).unwrap_or(0)
            }
            Cue::Any(choices) => choices.iter().fold(0, |all, it| all | self.ends(it, starts, term)),
            Cue::Gap => (0..=GAP).fold(0, |all, words| all | starts << words),
            Cue::Term if starts & term[0] != 0 => term[1],
            Cue::Term => 0,
            Cue::Name => (starts & self.names) << 1,
            Cue::Break => (starts & self.edges) | (starts & self.marks) << 1,
        }
    }
}
