//! What is known of Python.

use super::parse;
use crate::identity::Dialect;
use crate::lang::Language;
use crate::lang::library::Library;
use crate::lang::profile::{
    Calls, FrontEnd, Interpolation, Lexical, Names, Patterns, Profile, Renaming, on_an_instance,
};

static LIBRARY: Library = Library::new(include_str!("library.toml"));

pub const PROFILE: Profile = Profile {
    name: "python",
    family: Language::Python,
    extensions: &["py", "pyw"],
    interpreters: &["python", "pypy", "uv"],
    is_test_file: |name| {
        name.ends_with("_test.py") || (name.starts_with("test_") && name.ends_with(".py")) || name == "conftest.py"
    },
    dialect: Dialect::Python,
    front_end: Some(FrontEnd {
        facts: |arena, _, text, also| parse(arena, text, also),
        outline: |_, text| super::outline(text),
        type_mentions: |_, text| super::types::mentions(text),
    }),
    lexical: Lexical {
        handler_words: &[
            // Prose, or a clause whose first statement is not `pass`.
            (
                "except",
                r"[ \t]+\w+[ \t]+\w+[ \t]+\w+[ \t]+\w[^:(\[{\\'\x22\r\n]*[\r\n]|[\w\s,.*]*(?:\([\w\s,.]*\)[\w\s]*)?:\s*(?:#[^\r\n]*[\r\n]\s*)*(?:[\w&&[^p]]|p[^a])",
            ),
            ("suppress", r"[ \t]+\w"),
        ],
        before_names: Some(&[
            "and", "as", "assert", "async", "await", "case", "class", "def", "del", "elif", "else", "except", "exec",
            "for", "from", "global", "if", "import", "in", "is", "lambda", "match", "nonlocal", "not", "or", "print",
            "raise", "return", "type", "while", "with", "yield",
        ]),
        comment_starts: &['#'],
        brackets_join_lines: true,
        interpolation: Interpolation::Braces,
    },
    names: Names {
        resolved_spelling: str::to_owned,
        short_name: |name| name.strip_prefix("builtins.").filter(|it| !it.contains('*')),
        synonyms: |name| Vec::from_iter(on_an_instance(name)),
        built_in: "abs all any ascii bin bool breakpoint bytearray bytes callable chr compile delattr dict dir enumerate eval exec \
            exit filter float format frozenset getattr globals hasattr hash hex id input int isinstance iter len list locals map \
            max min next oct open ord pow print quit range repr reversed round set setattr sorted str sum tuple type vars zip",
        functions_are_paths: false,
        renaming: Renaming::Spelled,
    },
    calls: Calls {
        has_keywords: true,
        spelled_constants: &[("true", "True"), ("false", "False"), ("", "None")],
        receivers_are_injected: false,
        has_error_first_callbacks: false,
        loops_over_keys: true,
        ranges_give_keys_apart: false,
        structs_are_copied: false,
        globals_are_open: true,
        fallback_methods: &[],
    },
    library: &LIBRARY,
    patterns: Patterns {
        grammar: || tree_sitter_python::LANGUAGE.into(),
        jsx_grammar: None,
        metavariable_sigil: 'µ',
        respelled: None,
        call_context: None,
    },
};
