//! How alike two names, paths or pieces of code are, by their words.

use std::collections::BTreeSet;

use crate::base::paths;
use crate::base::text::is_word_character;
use crate::identity::Identity;
use crate::identity::digest::is_digest;
use crate::identity::tokens::lexer::Lexer;
use crate::lang::Language;

/// What a method calls its object.
const RECEIVERS: [&str; 3] = ["this", "self", "cls"];

/// Words of a name that say nothing of what it is for.
const FILLERS: &str = "get set is on to do handle async sync main new init constructor run execute default";

/// Words of three letters or more that any two functions may share.
fn is_common(word: &str) -> bool {
    matches!(
        word,
        "const"
            | "let"
            | "var"
            | "mut"
            | "function"
            | "def"
            | "func"
            | "async"
            | "await"
            | "return"
            | "export"
            | "pub"
            | "private"
            | "public"
            | "static"
            | "this"
            | "self"
            | "cls"
            | "new"
            | "else"
            | "elif"
            | "for"
            | "while"
            | "try"
            | "catch"
            | "except"
            | "finally"
            | "throw"
            | "raise"
            | "pass"
            | "with"
            | "and"
            | "not"
            | "import"
            | "from"
            | "true"
            | "false"
            | "True"
            | "False"
            | "None"
            | "null"
            | "nil"
            | "undefined"
            | "void"
            | "string"
            | "number"
            | "boolean"
            | "str"
            | "int"
            | "bool"
            | "Promise"
            | "err"
            | "error"
            | "Error"
            | "Exception"
            | "the"
    )
}

pub(super) fn is_telling(word: &str) -> bool {
    word.len() > 2 && !is_common(word)
}

/// Words and operators. What a formatter may add or drop, such as quotes, commas and brackets, is left out.
pub(super) fn of_code(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| !is_word_character(c) && !"+-*/%<>=!&|?".contains(c));
        let word;
        (word, rest) = rest.split_at_checked(rest.find(|c| !is_word_character(c)).unwrap_or(rest.len()).max(1))?;
        Some(word)
    })
}

/// `Pool.getOldItems` has `pool`, `old` and `items`.
pub(super) fn of_name(name: &str) -> BTreeSet<String> {
    let mut spaced = String::new();
    let mut is_after_lower = false;
    for c in name.chars() {
        spaced.extend((c.is_uppercase() && is_after_lower).then_some(' '));
        spaced.extend(c.to_lowercase());
        is_after_lower = c.is_lowercase();
    }
    let is_filler = |word: &str| word.is_empty() || FILLERS.split(' ').any(|it| it == word);
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !is_filler(word)).map(str::to_owned).collect()
}

/// The Dice coefficient: 1 for equal sets, and 0 for sets that share nothing.
fn dice<T: Ord>(one: &BTreeSet<T>, other: &BTreeSet<T>) -> f32 {
    2.0 * one.intersection(other).count() as f32 / (one.len() + other.len()).max(1) as f32
}

/// An identity, taken apart once for many comparisons.
pub(super) struct Parts<'a> {
    pub identity: &'a Identity,
    /// The last part of the symbol; empty at top level.
    pub leaf: &'a str,
    pub file_name: &'a str,
    name: BTreeSet<String>,
    code: BTreeSet<&'a str>,
}

impl<'a> Parts<'a> {
    pub fn new(identity: &'a Identity) -> Self {
        let symbol = identity.symbol.as_deref().unwrap_or_default();
        let code = [&identity.code].into_iter().chain(&identity.via).filter(|it| !is_digest(it));
        Self {
            identity,
            leaf: symbol.rsplit('.').next().unwrap_or_default(),
            file_name: paths::file_name(&identity.path),
            name: of_name(symbol),
            code: code.flat_map(|it| of_code(it)).collect(),
        }
    }

    pub fn shared_name(&self, other: &Self) -> f32 {
        dice(&self.name, &other.name)
    }

    /// Whether any file may have its symbol, as with `main`, `New` and the top level.
    pub fn is_nameless(&self) -> bool {
        self.name.is_empty()
    }

    pub fn shared_code(&self, other: &Self) -> f32 {
        dice(&self.code, &other.code)
    }

    pub fn shared_folders(&self, other: &Self) -> f32 {
        let folders = |it: &Self| paths::parent(&it.identity.path).split('/').collect::<BTreeSet<&'a str>>();
        dice(&folders(self), &folders(other))
    }

    /// The telling words of both codes, less the three that a rule's own match may account for: none for
    /// `Date.now()` or `fs.writeFileSync(f, JSON.stringify(s))`.
    pub fn own_words(&self, other: &Self) -> usize {
        self.code.intersection(&other.code).filter(|word| is_telling(word)).count().saturating_sub(3)
    }

    /// Whether the codes differ only as the move itself makes them: by the receiver, or by its class's name.
    ///
    /// ```js
    /// class Pool { save() { write(this.file); } }
    /// function savePool(pool) { write(pool.file); }
    /// ```
    pub fn is_same_but_for_move(&self, other: &Self) -> bool {
        let Some(language) = Language::of_path(&other.identity.path) else { return false };
        let lost = |from: &Self, to: &Self| from.code.difference(&to.code).copied().collect::<Vec<&'a str>>();
        let (gone, come) = (lost(self, other), lost(other, self));
        // Go's receivers have a letter or two of the author's choice.
        let is_receiver = |it: &Self, word: &str| {
            RECEIVERS.contains(&word)
                || language == Language::Go
                    && word.len() <= 2
                    && it.identity.symbol.as_ref().is_some_and(|it| it.contains('.'))
        };
        let is_explained = |it: &Self, changed: &[&str], (across, opposite): (&Self, &[&str])| {
            let own = it.identity.symbol.as_deref().and_then(|it| it.rsplit_once('.')).unwrap_or_default().0;
            let others = changed.iter().filter(|word| !is_receiver(it, word) && !own.split('.').any(|it| it == **word));
            others.count() <= usize::from(opposite.iter().any(|word| is_receiver(across, word)))
        };
        let tokens = |it: &Self, changed: &[&str]| {
            let code = [&it.identity.code].into_iter().chain(&it.identity.via);
            let all = code.flat_map(|code| Lexer::new(language.dialect(), code)).map(|token| token.text);
            // A name that goes takes its dot along, so that `this.file` and `file` come out alike.
            let kept = all.scan(false, |is_after_name, text: &'a str| {
                let is_name = changed.contains(&text);
                let is_dropped = std::mem::replace(is_after_name, is_name) && text == "." || is_name;
                Some((!is_dropped).then_some(text))
            });
            kept.flatten().collect::<Vec<_>>()
        };
        self.identity.symbol != other.identity.symbol
            && is_explained(self, &gone, (other, &come))
            && is_explained(other, &come, (self, &gone))
            && tokens(self, &gone) == tokens(other, &come)
    }
}
