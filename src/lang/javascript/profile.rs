//! What is known of JavaScript and TypeScript.

use super::{module_name, parse};
use crate::identity::Dialect;
use crate::lang::Language;
use crate::lang::library::Library;
use crate::lang::profile::{Calls, FrontEnd, Interpolation, Lexical, Names, Patterns, Profile, Renaming};

static LIBRARY: Library = Library::new(include_str!("library.toml"));

pub const JAVASCRIPT: Profile = Profile {
    name: "javascript",
    family: Language::JavaScript,
    extensions: &["js", "mjs", "cjs", "jsx"],
    interpreters: &["node", "nodejs", "zx"],
    // `a.test.js` and `a.spec.js` are known in every language.
    is_test_file: |_| false,
    dialect: Dialect::JavaScript,
    front_end: Some(FrontEnd {
        facts: |arena, path, text, also| parse(arena, Language::JavaScript, path, text, also),
        outline: |path, text| super::outline(Language::JavaScript, path, text),
        type_mentions: |path, text| super::types::mentions(Language::JavaScript, path, text),
    }),
    lexical: Lexical {
        handler_words: &[
            // Prose, or a clause or a callback that begins with a statement.
            (
                "catch",
                r"[ \t]+\w|\s*(?:\([\w\s:]*\)[ \t]*|\(\s*(?:\w+|\([\w\s:]*\))\s*=>\s*)?\{\s*(?://[^\r\n\xe2]*[\r\n]\s*)*\w",
            ),
            ("then", r"\s*(?:[\w,.:;=`'\x22]|\(\w+\))"),
        ],
        before_names: None,
        comment_starts: &['/', '#'],
        brackets_join_lines: false,
        interpolation: Interpolation::Templates,
    },
    names: Names {
        resolved_spelling: module_name,
        short_name: |name| {
            ["globalThis.", "global.", "window."]
                .into_iter()
                .find_map(|it| name.strip_prefix(it))
                .filter(|it| !it.contains('*'))
        },
        synonyms: |_| Vec::new(),
        built_in: "Boolean Function Number String alert atob btoa confirm decodeURI decodeURIComponent encodeURI encodeURIComponent \
            escape eval fetch open parseFloat parseInt prompt require setInterval setTimeout structuredClone",
        functions_are_paths: false,
        renaming: Renaming::Always,
    },
    calls: Calls {
        has_keywords: false,
        spelled_constants: &[("", "null")],
        receivers_are_injected: true,
        has_error_first_callbacks: true,
        loops_over_keys: false,
        ranges_give_keys_apart: false,
        structs_are_copied: false,
        globals_are_open: false,
        fallback_methods: &[],
    },
    library: &LIBRARY,
    patterns: Patterns {
        grammar: || tree_sitter_javascript::LANGUAGE.into(),
        jsx_grammar: None,
        metavariable_sigil: '$',
        respelled: Some(|path, text| super::respelling::for_grammar(Language::JavaScript, path, text)),
        call_context: None,
    },
};

pub const TYPESCRIPT: Profile = Profile {
    name: "typescript",
    extensions: &["ts", "mts", "cts", "tsx", "vue", "svelte", "astro"],
    interpreters: &["deno", "bun", "tsx", "ts-node"],
    front_end: Some(FrontEnd {
        facts: |arena, path, text, also| parse(arena, Language::TypeScript, path, text, also),
        outline: |path, text| super::outline(Language::TypeScript, path, text),
        type_mentions: |path, text| super::types::mentions(Language::TypeScript, path, text),
    }),
    patterns: Patterns {
        grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        jsx_grammar: Some(|| tree_sitter_typescript::LANGUAGE_TSX.into()),
        respelled: Some(|path, text| super::respelling::for_grammar(Language::TypeScript, path, text)),
        ..JAVASCRIPT.patterns
    },
    ..JAVASCRIPT
};
