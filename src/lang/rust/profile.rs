//! What is known of Rust.

use super::parse;
use crate::identity::Dialect;
use crate::lang::Language;
use crate::lang::library::Library;
use crate::lang::profile::{Calls, FrontEnd, Interpolation, Lexical, Names, Patterns, Profile, Renaming};

/// A regex for parentheses that nest three deep, and may hold plain strings.
macro_rules! parentheses {
    () => {
        r#"\( (?: [^()"'/\#] | "[^"\\]*" | \( (?: [^()"'/\#] | "[^"\\]*" | \( (?: [^()"'/\#] | "[^"\\]*" )* \) )* \) )* \)"#
    };
}

static LIBRARY: Library = Library::new(include_str!("library.toml"));

pub const PROFILE: Profile = Profile {
    name: "rust",
    family: Language::Rust,
    extensions: &["rs"],
    interpreters: &[],
    // `#[cfg(test)] mod tests;` puts its attribute in another file.
    is_test_file: |name| name == "tests.rs",
    dialect: Dialect::Rust,
    front_end: Some(FrontEnd {
        facts: |arena, _, text, _| parse(arena, text),
        outline: |_, text| super::outline::of(text),
        type_mentions: |_, text| super::types::mentions(text),
    }),
    lexical: Lexical {
        handler_words: &[(
            "Err",
            // A type, a value, or an arm or `if let` that does something.
            concat!(
                r"(?x) \s*[>:=,] | \(\s* (?:\w+::)? (?:anyhow|eyre|format_err)! |",
                parentheses!(),
                r"\s* (?: [;,}?.)\]] | (?: => (?:\s*\{)? | =\s*[\w.:&]+ (?:",
                parentheses!(),
                r"| \s*\.\w+ | \? )+ \s*\{ ) \s* (?://.*\n\s*)* \w )",
            ),
        )],
        before_names: None,
        comment_starts: &['/', '#'],
        brackets_join_lines: false,
        interpolation: Interpolation::None,
    },
    names: Names {
        resolved_spelling: |name| name.trim_start_matches("::").replace("::", "."),
        short_name: in_prelude,
        synonyms: without_std,
        built_in: "",
        functions_are_paths: true,
        renaming: Renaming::Spelled,
    },
    calls: Calls {
        has_keywords: false,
        spelled_constants: &[("", "None")],
        receivers_are_injected: false,
        has_error_first_callbacks: false,
        loops_over_keys: false,
        ranges_give_keys_apart: false,
        structs_are_copied: false,
        globals_are_open: false,
        fallback_methods: &["unwrap_or"],
    },
    library: &LIBRARY,
    patterns: Patterns {
        grammar: || tree_sitter_rust::LANGUAGE.into(),
        jsx_grammar: None,
        metavariable_sigil: 'µ',
        respelled: Some(|_, text| super::respelling::for_grammar(text)),
        call_context: None,
    },
};

/// `std.dbg` and `std.boxed.Box.leak` are in scope as `dbg` and `Box.leak`.
fn in_prelude(name: &str) -> Option<&str> {
    const MACROS: &str = "assert assert_eq assert_ne dbg debug_assert env eprint eprintln format include_bytes include_str \
        option_env panic print println todo unimplemented unreachable vec write writeln";
    const ITEMS: &str =
        "boxed.Box vec.Vec string.String option.Option result.Result mem.drop mem.size_of default.Default";
    let rest = ["std.", "core.", "alloc."].into_iter().find_map(|it| name.strip_prefix(it))?;
    let is_item = |item: &str| rest.strip_prefix(item).is_some_and(|more| more.is_empty() || more.starts_with('.'));
    let item = ITEMS.split(' ').any(is_item).then(|| rest.split_once('.')).flatten().map(|(_, short)| short);
    item.or(MACROS.split(' ').any(|it| it == rest.trim_end_matches('!')).then_some(rest))
}

/// `std` passes on what `core` and `alloc` define, so `core::mem::transmute` is `std::mem::transmute`.
fn without_std(name: &str) -> Vec<String> {
    const ONLY_IN_STD: [&str; 8] = ["env", "fs", "io", "net", "os", "path", "process", "thread"];
    let is_shared = |rest: &&str| rest.split_once('.').is_some_and(|(module, _)| !ONLY_IN_STD.contains(&module));
    let rest = name.strip_prefix("std.").filter(is_shared);
    rest.into_iter().flat_map(|it| [format!("core.{it}"), format!("alloc.{it}")]).collect()
}
