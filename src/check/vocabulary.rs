//! The words of one file, hashed, so that it can be asked about any number of names without being read again.

use std::collections::BTreeSet;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::lang::Language;

/// A word's hash. Two words that share one cost a needless look at a file, and no more.
pub type Word = u32;
pub type Words = BTreeSet<Word>;

/// An odd number with no pattern in its bits.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// All the words of one file that may be code.
pub struct Vocabulary {
    words: FxHashSet<Word>,
    pub language: Option<Language>,
}

/// The first word of a name that has several, such as `#save`, `größe` or `"save-all"`.
pub fn word(name: &str) -> Word {
    hash(name.as_bytes().split(|&it| !is_word_byte(it)).find(|it| !it.is_empty()).unwrap_or_default())
}

/// Every word of every file gets one, so it takes a short word in two reads.
#[inline]
pub fn hash(word: &[u8]) -> Word {
    let (first, last) = match (word.last_chunk(), word.first_chunk().zip(word.last_chunk())) {
        (Some(last), _) => {
            let mix = |all: u64, eight: &[u8; 8]| all.wrapping_mul(SPREAD).rotate_left(32) ^ u64::from_le_bytes(*eight);
            (word.as_chunks().0.iter().fold(0, mix), u64::from_le_bytes(*last))
        }
        (_, Some((first, last))) => (u32::from_le_bytes(*first).into(), u32::from_le_bytes(*last).into()),
        _ => (word.iter().fold(0, |all, &it| all << 8 | u64::from(it)), 0),
    };
    let mixed = (first.wrapping_mul(SPREAD) ^ word.len() as u64).rotate_left(32) ^ last;
    (mixed.wrapping_mul(SPREAD) >> 32) as Word
}

impl Vocabulary {
    pub fn of(language: Option<Language>, text: &[u8]) -> Self {
        let mut words = FxHashSet::with_capacity_and_hasher(text.len() / 32, FxBuildHasher);
        // For the names that have no ASCII in them.
        words.insert(hash(b""));
        // Most words have been seen a moment ago, and this is quicker to ask than the set.
        let mut recent = [hash(b""); 1024];
        for_each_run(text, |start, run| {
            let word = hash(run);
            let seen = &mut recent[word as usize % 1024];
            if *seen != word && !is_in_prose(language, &text[..start]) {
                words.insert(word);
                *seen = word;
            }
        });
        words.shrink_to_fit();
        Self { words, language }
    }

    pub fn has(&self, word: Word) -> bool {
        self.words.contains(&word)
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn has_any(&self, words: &Words) -> bool {
        match words.len() < self.words.len() {
            true => words.iter().any(|&it| self.has(it)),
            false => self.iter().any(|it| words.contains(&it)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Word> {
        self.words.iter().copied()
    }
}

/// Calls `visit` with each run of a word's bytes, and where it starts. A test for each byte would be mispredicted at
/// each end of a word, so the ends are read from a bit mask of 64 bytes.
fn for_each_run(text: &[u8], mut visit: impl FnMut(usize, &[u8])) {
    let (whole, rest) = text.as_chunks::<64>();
    let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(b' '));
    let mut open = None;
    for (index, block) in whole.iter().chain([&last]).enumerate() {
        let mut flags = *block;
        for it in &mut flags {
            *it = u8::from(is_word_byte(*it));
        }
        // The product gathers the low bit of each of eight bytes in the top one.
        let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let mask = flags.as_chunks().0.iter().rev().fold(0, |mask, it| mask << 8 | gathered(it));
        let mut ends = mask ^ (mask << 1 | u64::from(open.is_some()));
        while ends != 0 {
            let at = index * 64 + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            match open.take() {
                Some(start) => visit(start, &text[start..at]),
                None => open = Some(at),
            }
        }
    }
}

/// Without branches, so that it can be worked out for many bytes at once.
pub fn is_word_byte(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

/// Whether a name that follows this text is a word of a sentence, and so no code.
pub(super) fn is_in_prose(language: Option<Language>, before: &[u8]) -> bool {
    let (Some(keywords), [rest @ .., b' ']) = (language.and_then(|it| it.profile().lexical.before_names), before)
    else {
        return false;
    };
    let word = &rest[rest.len() - rest.iter().rev().take_while(|&&it| is_word_byte(it)).count()..];
    // A keyword may follow a number with no space between: `1if time else 2`.
    let is_after_number = || word[0].is_ascii_digit() || rest[..rest.len() - word.len()].ends_with(b".");
    !word.is_empty() && !is_after_number() && !keywords.iter().any(|it| it.as_bytes() == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_the_names_in_its_code() {
        let table = [
            ("store.save(x)", "save", true),
            ("store.saveAll(x)", "save", false),
            ("generate_team_settings()", "generate_user_settings", false),
            ("this.#save()", "#save", true),
            ("$save()", "$save", true),
            ("\u{feff}save()", "save", true),
            ("await\u{a0}save()", "save", true),
            ("größe(x)", "größe", true),
            ("保存(x)", "保存", true),
            ("import { 'save-all' as a } from './a'", "save-all", true),
        ];
        for (text, name, has) in table {
            assert_eq!(Vocabulary::of(None, text.as_bytes()).has(word(name)), has, "{name} in {text}");
        }
    }

    #[test]
    fn runs_are_found_across_the_ends_of_blocks() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..300 {
            let text: Vec<_> = (0..length).map(|_| b"aZ9_ .\xc3@[`{/:"[random.usize(..13)]).collect();
            let mut runs = Vec::new();
            for_each_run(&text, |start, run| runs.push(text[start..start + run.len()].to_vec()));
            let expected = text.split(|it| !it.is_ascii_alphanumeric() && *it != b'_');
            assert_eq!(runs, Vec::from_iter(expected.filter(|it| !it.is_empty())));
        }
    }
}
