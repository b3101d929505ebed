//! All that the rest of seamlint knows about one language. No field has a default, so a new language does not compile
//! until it has answered each.

use super::facts::Facts;
use super::library::Library;
use super::outline::Outline;
use super::{Arena, Language, Unreadable};
use crate::base::span::Span;
use crate::identity::Dialect;

pub type Also<'f> = Option<&'f dyn Fn(Outline)>;

/// Each takes a file's path and code. The path only chooses among variants, such as `.ts` and `.tsx`.
pub struct FrontEnd {
    /// One whose outline needs the syntax tree hands that to `also`, if given, to spare a second parse.
    pub facts: for<'a> fn(&'a Arena, &str, &'a str, also: Also) -> Result<Facts<'a>, Unreadable>,
    pub outline: fn(&str, &str) -> Result<Outline, Unreadable>,
    /// Where types are named: `sync.Mutex` in `mu *sync.Mutex`.
    pub type_mentions: fn(&str, &str) -> Result<Vec<Span>, Unreadable>,
}

pub struct Profile {
    /// As rule files spell it.
    pub name: &'static str,
    /// The language whose rule data applies: TypeScript shares JavaScript's.
    pub family: Language,
    /// The usual one comes first.
    pub extensions: &'static [&'static str],
    /// The programs that a shebang may name, without a version.
    pub interpreters: &'static [&'static str],
    /// Whether a file's name marks it as a test, by this language's own convention.
    pub is_test_file: fn(&str) -> bool,
    pub dialect: Dialect,
    /// Without one, only patterns can search the language.
    pub front_end: Option<FrontEnd>,
    pub lexical: Lexical,
    pub names: Names,
    pub calls: Calls,
    pub library: &'static Library,
    pub patterns: Patterns,
}

/// What can be told from the text without parsing it.
pub struct Lexical {
    /// Every empty error handler has one of these words. With each, an ASCII regex for what follows where it is in none.
    pub handler_words: &'static [(&'static str, &'static str)],
    /// The only words that can stand right before a name in code, if the language has such a list. After any other the
    /// name is in a comment or a string, as `time` is in "at the same time".
    pub before_names: Option<&'static [&'static str]>,
    /// A line that may hold a comment and no statement starts with one of these.
    pub comment_starts: &'static [char],
    /// Whether a line end inside brackets never ends a statement.
    pub brackets_join_lines: bool,
    pub interpolation: Interpolation,
}

/// How a string literal may hold code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interpolation {
    None,
    /// `f"{x}"`.
    Braces,
    /// `` `${x}` ``, to any depth.
    Templates,
}

pub struct Names {
    /// From a name as people write it to the spelling of resolved names: `std::fs::write` is `std.fs.write`.
    pub resolved_spelling: fn(&str) -> String,
    /// What a name is called where it needs no import: `Box.leak` for `std.boxed.Box.leak`.
    pub short_name: fn(&str) -> Option<&str>,
    /// What else a rule means by a name: `os/exec.Command` for Go's `exec.Command`.
    pub synonyms: fn(&str) -> Vec<String>,
    /// The global functions, with spaces between them. A module's own of such a name is another.
    pub built_in: &'static str,
    /// Whether a function is only ever written as a path (`fs::write`), and never after a dot (`file.write`).
    pub functions_are_paths: bool,
    pub renaming: Renaming,
}

/// How a file can pass on a module under a name of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renaming {
    Never,
    /// With `as` or `=`.
    Spelled,
    /// With any import: `import cp from "child_process"`.
    Always,
}

/// The conventions of calls.
pub struct Calls {
    /// Whether a receiver of unknown type is usually a dependency that was passed in, rather than the file's own type.
    pub receivers_are_injected: bool,
    /// Whether options are given as keywords, rather than in an object.
    pub has_keywords: bool,
    /// How it writes those constants that facts spell otherwise. `""` is no value.
    pub spelled_constants: &'static [(&'static str, &'static str)],
    /// Whether callbacks take an error and then the result: `open(path, (error, file) => ...)`.
    pub has_error_first_callbacks: bool,
    /// Whether a loop over a mapping gets its keys.
    pub loops_over_keys: bool,
    /// Whether a loop gets keys and values in two variables, and a spread is written on the list itself: `range`, `xs...`.
    pub ranges_give_keys_apart: bool,
    /// Whether assigning a struct copies it.
    pub structs_are_copied: bool,
    /// Whether another file may assign a top-level variable.
    pub globals_are_open: bool,
    /// How the names of methods begin that give a fallback for a missing value: `given.unwrap_or(default)`.
    pub fallback_methods: &'static [&'static str],
}

/// How users' patterns are parsed.
pub struct Patterns {
    pub grammar: fn() -> tree_sitter::Language,
    /// The grammar of `.tsx` files, if the main one cannot read JSX.
    pub jsx_grammar: Option<fn() -> tree_sitter::Language>,
    /// Stands in for the `$` of a metavariable, which must parse as part of a name.
    pub metavariable_sigil: char,
    /// The code to put around a call so that it parses as one, if it does not on its own.
    pub call_context: Option<fn(&str) -> String>,
    /// Given a path and valid code, respells what the grammar would reject. Every offset stays.
    pub respelled: Option<fn(&str, &str) -> Option<String>>,
}

/// `pathlib.Path.unlink` is how the library's manual names `pathlib.Path().unlink`.
pub(super) fn on_an_instance(name: &str) -> Option<String> {
    let is_class = |owner: &str| {
        owner.rsplit_once('.').is_some_and(|(_, it)| it.starts_with(char::is_uppercase) && !it.ends_with(')'))
    };
    name.rsplit_once('.').filter(|it| is_class(it.0)).map(|(class, method)| format!("{class}().{method}"))
}
