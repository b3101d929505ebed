//! What is known of Rust.

use super::{library, parse};
use crate::identity::Dialect;
use crate::lang::Language;
use crate::lang::library::Library;
use crate::lang::profile::{Calls, Interpolation, Lexical, Names, Patterns, Profile};

pub const PROFILE: Profile = Profile {
    name: "rust",
    family: Language::Rust,
    extensions: &["rs"],
    interpreters: &[],
    // `#[cfg(test)] mod tests;` puts its attribute in another file.
    is_test_file: |name| name == "tests.rs",
    dialect: Dialect::Rust,
    front_end: Some(|arena, _, text| parse(arena, text)),
    lexical: Lexical {
        handler_words: &["Err"],
        comment_starts: &['/', '#'],
        brackets_join_lines: false,
        interpolation: Interpolation::None,
    },
    names: Names {
        resolved_spelling: |name| name.trim_start_matches("::").replace("::", "."),
        functions_are_paths: true,
    },
    calls: Calls {
        receivers_are_injected: false,
        has_error_first_callbacks: false,
        fallback_methods: &["unwrap_or"],
        open_mode_keys: &["flag", "flags"],
    },
    library: Library { function: library::function, method: library::method },
    patterns: Patterns {
        grammar: || tree_sitter_rust::LANGUAGE.into(),
        jsx_grammar: None,
        metavariable_sigil: 'µ',
        call_context: None,
    },
};
