//! What is known of shell, which has no front end.

use crate::identity::Dialect;
use crate::lang::Language;
use crate::lang::library::Library;
use crate::lang::profile::{Calls, Interpolation, Lexical, Names, Patterns, Profile, Renaming};

pub const PROFILE: Profile = Profile {
    name: "shell",
    family: Language::Shell,
    extensions: &["sh", "bash"],
    interpreters: &["sh", "bash", "dash", "ksh"],
    is_test_file: |_| false,
    dialect: Dialect::Shell,
    front_end: None,
    lexical: Lexical {
        handler_words: &[],
        before_names: None,
        comment_starts: &['#'],
        brackets_join_lines: false,
        interpolation: Interpolation::None,
    },
    names: Names {
        resolved_spelling: str::to_owned,
        short_name: |_| None,
        synonyms: |_| Vec::new(),
        built_in: "",
        functions_are_paths: false,
        renaming: Renaming::Never,
    },
    calls: Calls {
        has_keywords: false,
        spelled_constants: &[],
        receivers_are_injected: false,
        has_error_first_callbacks: false,
        loops_over_keys: false,
        ranges_give_keys_apart: false,
        structs_are_copied: false,
        globals_are_open: true,
        fallback_methods: &[],
    },
    library: &LIBRARY,
    patterns: Patterns {
        grammar: || tree_sitter_bash::LANGUAGE.into(),
        jsx_grammar: None,
        metavariable_sigil: '$',
        respelled: None,
        call_context: None,
    },
};

static LIBRARY: Library = Library::new("functions = {}\nmethods = {}");
