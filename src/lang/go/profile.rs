//! What is known of Go.

use super::parse;
use crate::identity::Dialect;
use crate::lang::Language;
use crate::lang::library::Library;
use crate::lang::profile::{
    Calls, FrontEnd, Interpolation, Lexical, Names, Patterns, Profile, Renaming, on_an_instance,
};

static LIBRARY: Library = Library::new(include_str!("library.toml"));

pub const PROFILE: Profile = Profile {
    name: "go",
    family: Language::Go,
    extensions: &["go"],
    interpreters: &[],
    is_test_file: |name| name.ends_with("_test.go"),
    dialect: Dialect::Go,
    front_end: Some(FrontEnd {
        facts: |arena, _, text, _| parse(arena, text),
        outline: |_, text| super::outline::of(text),
        type_mentions: |_, text| Ok(super::parser::parse(text)?.type_mentions),
    }),
    lexical: Lexical {
        handler_words: &[("nil", r"\s*(?://.*\n\s*)*(?:[[:graph:]&&[^{!/]]|\{\s*(?://.*\n\s*)*[\w{*<(])")],
        before_names: None,
        comment_starts: &['/'],
        brackets_join_lines: false,
        interpolation: Interpolation::None,
    },
    names: Names {
        resolved_spelling: str::to_owned,
        short_name: |_| None,
        synonyms,
        built_in: "",
        functions_are_paths: false,
        renaming: Renaming::Never,
    },
    calls: Calls {
        has_keywords: false,
        spelled_constants: &[("", "nil")],
        receivers_are_injected: false,
        has_error_first_callbacks: false,
        loops_over_keys: false,
        ranges_give_keys_apart: true,
        structs_are_copied: true,
        globals_are_open: true,
        fallback_methods: &[],
    },
    library: &LIBRARY,
    patterns: Patterns {
        grammar: || tree_sitter_go::LANGUAGE.into(),
        jsx_grammar: None,
        metavariable_sigil: 'µ',
        respelled: Some(|_, text| super::respelling::for_tree_sitter(text)),
        // On its own, `fmt.Println(x)` reads as a conversion.
        call_context: Some(|call| format!("func _() {{ {call} }}")),
    },
};

fn synonyms(name: &str) -> Vec<String> {
    let mut all = with_import_path(name);
    all.extend(Vec::from_iter(all.iter().map(String::as_str).chain([name]).filter_map(on_an_instance)));
    all
}

/// Code names a standard package by the end of its path, and so do people in rules.
fn with_import_path(name: &str) -> Vec<String> {
    const NESTED: &str = "archive/tar archive/zip compress/gzip crypto/aes crypto/des crypto/md5 crypto/rand crypto/rc4 \
        crypto/rsa crypto/sha1 crypto/sha256 crypto/tls database/sql encoding/base64 encoding/csv encoding/gob encoding/json \
        encoding/xml html/template io/fs io/ioutil log/slog math/big math/rand net/http net/smtp net/url os/exec os/signal \
        os/user path/filepath runtime/debug sync/atomic text/template";
    let Some((package, rest)) = name.split_once('.') else { return Vec::new() };
    let paths = NESTED.split(' ').filter(|it| it.rsplit('/').next() == Some(package));
    paths.map(|it| format!("{it}.{rest}")).collect()
}
