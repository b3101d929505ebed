//! A file's modules, items and the paths that it names. They are read from its tokens, so the insides of macros count.

use rustc_hash::FxHashMap;

use super::{COLLECTION_ENDINGS, PAYLOAD, WRAPPERS, results};
use crate::identity::Dialect;
use crate::lang::Unreadable;
use crate::lang::outline::{CALL, Import, MANY, Meaning, Outline, Reference, Traits};
use crate::lang::tokens::Tokens;

/// First segments that name no crate: primitive types, and the tools that attributes are for.
const NOT_CRATES: &str =
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize clippy rustfmt rustdoc diagnostic";
/// A `use` tree is nested no deeper.
const MOST_GROUPS: usize = 100;

pub(super) fn of(text: &str) -> Result<Outline, Unreadable> {
    let tokens = Tokens::new(Dialect::Rust, text)?;
    let has_globs = text.contains("::*") || text.contains("*}") || text.contains("*,");
    let mut reader = Reader {
        top_level: Default::default(),
        tokens,
        outline: Outline::default(),
        open: Vec::new(),
        files: Vec::new(),
        seen: FxHashMap::default(),
        has_globs,
        traits: Vec::new(),
        far_types: Vec::new(),
    };
    let mut at = 0;
    while at < reader.tokens.len() {
        while reader.open.pop_if(|it| it.last < at).is_some() {}
        at = reader.step(at)? + 1;
    }
    for (scope, name, path) in reader.far_types {
        if !reader.outline.scopes[scope].names.contains_key(name) {
            reader.outline.name(scope, name, Meaning::Alias(path));
            reader.outline.scopes[scope].private_names.insert(name.to_owned());
        }
    }
    // A type has the methods that its traits provide.
    let Outline { scopes, definitions, .. } = &mut reader.outline;
    for (scope, owner, implemented) in reader.traits {
        if let Some([Meaning::Definition(index), ..]) = scopes[scope].names.get(owner).map(Vec::as_slice) {
            definitions[*index].like.push(implemented);
        }
    }
    Ok(reader.outline)
}

/// What holds up to and including the token `last`.
#[derive(Clone, Copy, Default)]
struct Stretch<'a> {
    last: usize,
    scope: usize,
    traits: Traits,
    /// The type of the `impl` or trait.
    owner: Option<&'a str>,
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    outline: Outline,
    open: Vec<Stretch<'a>>,
    /// What `#[path]` says of the next module.
    files: Vec<String>,
    /// The inline paths so far, so that each is an import only once.
    seen: FxHashMap<(usize, Vec<&'a str>), Vec<Traits>>,
    has_globs: bool,
    /// Each `impl` of a trait: its scope, its type, and the trait or the target of `Deref`.
    traits: Vec<(usize, &'a str, Reference)>,
    /// The types that an `impl` names by a path, as in `impl super::Store`. Its `self` is known by the last name.
    far_types: Vec<(usize, &'a str, Reference)>,
    /// The tokens that are in no brackets.
    top_level: std::cell::OnceCell<Vec<usize>>,
}

impl<'a> Reader<'a> {
    fn here(&self) -> Stretch<'a> {
        self.open.last().copied().unwrap_or_default()
    }

    fn name(&self, at: usize) -> Option<&'a str> {
        self.tokens.word(at).map(|it| if it == "$crate" { "crate" } else { it })
    }

    /// The `{` or `;` that ends the head of the item at `at`.
    fn body(&self, at: usize) -> usize {
        let mut last = at;
        self.tokens
            .level(at)
            .inspect(|it| last = *it)
            .find(|&it| matches!(self.tokens.text(it), "{" | ";"))
            .unwrap_or(last)
    }

    /// The last token of what an attribute is on, which starts at `at`. A field, a variant or an arm ends at its comma.
    fn end_of_target(&self, at: usize) -> usize {
        let tokens = &self.tokens;
        let (mut open_types, mut is_arm) = (0_usize, false);
        for it in tokens.level(at).take_while(|&it| !matches!(tokens.text(it), "{" | ";")) {
            match tokens.text(it) {
                // An item's head may have commas of its own: `where A: B, C: D`.
                "fn" | "impl" | "struct" | "enum" | "trait" | "type" | "let" if tokens.text(it + 1) != "(" => break,
                "=>" => (open_types, is_arm) = (0, true),
                "<" if !is_arm || tokens.text(it - 1) == "::" => open_types += 1,
                ">" => open_types = open_types.saturating_sub(1),
                "," if open_types == 0 => return it,
                _ => {}
            }
        }
        tokens.end(self.body(at))
    }

    /// Reads what starts at `at`, and returns the last token that needs no further look.
    fn step(&mut self, at: usize) -> Result<usize, Unreadable> {
        let (before, next) = (self.tokens.text(at.wrapping_sub(1)), self.tokens.text(at + 1));
        let named = self.name(at + 1 + 2 * usize::from(next == "r" && self.tokens.text(at + 2) == "#"));
        match (self.tokens.text(at), named) {
            ("#", _) if matches!(next, "[" | "!") => self.attribute(at),
            ("use", _) if next != "<" && before != "#" => return self.use_declaration(at),
            ("pub", _) if next == "(" => return Ok(self.tokens.end(at + 1)),
            // Their code is for another crate.
            ("quote" | "quote_spanned" | "parse_quote", _) if next == "!" => return Ok(self.tokens.end(at + 2)),
            ("extern", Some("crate")) => self.extern_crate(at),
            ("mod", Some(name)) => self.module(at, name),
            ("fn", Some(name)) => return Ok(self.function(at, name)),
            ("impl", _) if matches!(before, "" | "}" | ";" | "]" | "{" | "unsafe") => self.implementation(at),
            ("struct" | "enum" | "union" | "trait" | "type" | "const" | "static", Some(name))
                if !matches!(name, "fn" | "unsafe" | "async") && !matches!(before, "*" | "<" | ",") =>
            {
                return Ok(self.item(at + usize::from(matches!(name, "mut" | "ref"))));
            }
            ("macro_rules", _) if next == "!" => _ = self.item(at + 1),
            _ if self.name(at).is_some() => return Ok(self.inline_path(at)),
            _ => {}
        }
        Ok(at)
    }

    fn attribute(&mut self, at: usize) {
        let tokens = &self.tokens;
        let is_inner = tokens.text(at + 1) == "!";
        let open = at + 1 + usize::from(is_inner);
        let close = tokens.end(open);
        let is_path = |&it: &usize| {
            tokens.text(it) == "path"
                && tokens.text(it + 1) == "="
                && matches!(tokens.text(open + 1), "path" | "cfg_attr")
        };
        for it in (open..close).filter(is_path) {
            // Without its condition the module is where it usually is.
            self.files
                .extend((it > open + 1).then(String::new).into_iter().chain(tokens.literal(it + 2).map(str::to_owned)));
        }
        let last_name =
            tokens.level(open + 1).take_while(|&it| tokens.text(it) != "=").filter_map(|it| tokens.word(it)).last();
        let needs_test = |start: usize| tokens.level(start).any(|it| tokens.text(it) == "test");
        let is_test = match (tokens.text(open + 1), tokens.text(open + 3)) {
            ("cfg", "all") => needs_test(open + 5),
            ("cfg", _) => needs_test(open + 3),
            _ => last_name.is_some_and(|it| super::TEST_ATTRIBUTES.contains(&it)),
        };
        if is_test {
            let here = self.here();
            let last = if is_inner {
                self.open.last().map_or(usize::MAX, |it| it.last)
            } else {
                self.end_of_target(close + 1)
            };
            self.open.push(Stretch { last, traits: Traits { is_test, ..here.traits }, ..here });
        }
    }

    fn module(&mut self, at: usize, name: &str) {
        let (here, body, files) = (self.here(), self.body(at), std::mem::take(&mut self.files));
        if self.tokens.text(body) != "{" {
            self.outline.scopes[here.scope].built_modules.extend((!here.traits.is_test).then(|| name.to_owned()));
            return self.outline.name(here.scope, name, Meaning::Module(files));
        }
        let (scope, last) = (self.outline.scopes.len(), self.tokens.end(body));
        self.outline.name(here.scope, name, Meaning::Scope(scope));
        let span = self.tokens.span(body, last);
        let is_test = here.traits.is_test
            && self.top_level.get_or_init(|| self.tokens.level(0).collect()).binary_search(&at).is_ok();
        self.outline.scopes.push(crate::lang::outline::Scope {
            name: name.to_owned(),
            parent: Some(here.scope),
            span,
            is_test,
            ..Default::default()
        });
        self.open.push(Stretch { last, scope, owner: None, ..here });
    }

    /// Returns the token of its name.
    fn define(&mut self, at: usize, name: &str, last: usize, like: Vec<Reference>) -> usize {
        let here = self.here();
        if !here.traits.is_in_function || here.owner.is_none() && name.starts_with(char::is_uppercase) {
            let symbol = here.owner.into_iter().chain([name]).collect::<Vec<_>>().join(".");
            let define = if self.tokens.text(at) == "fn" { Outline::define_function } else { Outline::define };
            define(&mut self.outline, here.scope, &symbol, self.tokens.span(at, last), like);
        }
        at + 1
    }

    fn function(&mut self, at: usize, name: &str) -> usize {
        let (here, body) = (self.here(), self.body(at));
        let arrow = self.tokens.level(at).take_while(|&it| it < body).find(|&it| self.tokens.text(it) == "->");
        let last = self.tokens.end(body);
        let mut like = arrow.map(|it| self.instance(it + 1)).unwrap_or_default();
        let mut result = arrow.unwrap_or(body)..body;
        if result
            .find(|&it| matches!(self.tokens.text(it), "dyn" | "impl" | ","))
            .is_some_and(|it| self.tokens.text(it) != ",")
        {
            let own = |path: Vec<_>| if path == ["Self"] { Vec::from_iter(here.owner) } else { path };
            like.extend(results::made(&self.tokens, body).into_iter().map(|it| Reference::local(own(it)).then(CALL)));
        }
        let named = self.define(at, name, last, like);
        // Its signature is no part of its body.
        let signature = Stretch { last: body - 1, ..here };
        self.open.extend([Stretch { last, traits: Traits { is_in_function: true, ..here.traits }, ..here }, signature]);
        named
    }

    fn item(&mut self, at: usize) -> usize {
        let Some(name) = self.name(at + 1) else { return at };
        let (here, tokens) = (self.here(), &self.tokens);
        let is_value = tokens.text(at + 2) == ":" && tokens.text(at) != "trait";
        let body =
            if is_value { tokens.level(at).find(|&it| tokens.text(it) == ";").unwrap_or(at) } else { self.body(at) };
        let last = tokens.end(body);
        let like = match tokens.level(at).take_while(|&it| it < body).find(|&it| tokens.text(it) == "=") {
            Some(equals) if tokens.text(at) == "type" => self
                .instance(equals + 1)
                .into_iter()
                .map(|it| Reference::local(&it.path[..it.path.len() - 1]))
                .collect(),
            Some(equals) if is_value && (at..equals).any(|it| tokens.text(it) == "dyn") => {
                let made = results::made(tokens, equals + 1).into_iter().map(|it| Reference::local(it).then(CALL));
                self.instance(at + 3).into_iter().chain(made).collect()
            }
            _ if is_value => self.instance(at + 3),
            _ => Vec::new(),
        };
        // With `Deref`, a type has the methods of its target.
        if let (Some(owner), "type", "Target") = (here.owner, tokens.text(at), name) {
            self.traits.extend(like.iter().map(|it| (here.scope, owner, it.clone())));
        }
        let is_field = |&it: &usize| matches!((tokens.text(at), tokens.text(it + 1)), ("struct", ":") | ("enum", "("));
        let fields: Vec<_> = tokens.level(body + 1).take_while(|&it| it < last).filter(is_field).collect();
        let is_trait = tokens.text(at) == "trait";
        let mark = if tokens.text(at) == "enum" { PAYLOAD } else { "" };
        for field in fields {
            let like = self.instance(field + 2);
            self.outline.define(
                here.scope,
                &format!("{name}.{mark}{}", self.tokens.text(field)),
                self.tokens.span(field, field),
                like,
            );
        }
        for (index, field) in self.tuple_fields(at, body).into_iter().enumerate() {
            let like = self.instance(field);
            self.outline.define(here.scope, &format!("{name}.{index}"), self.tokens.span(field, field), like);
        }
        let named = self.define(at, name, last, like);
        self.open.extend(is_trait.then_some(Stretch { last, owner: Some(name), ..here }));
        named
    }

    /// Where each field's type starts, if the item at `at` is a tuple struct.
    fn tuple_fields(&self, at: usize, body: usize) -> Vec<usize> {
        let tokens = &self.tokens;
        if tokens.text(at) != "struct" || tokens.text(body) != ";" {
            return Vec::new();
        }
        // Commas and brackets within `<…>` are a type's own.
        let outside_types = |start| {
            let mut depth = 0_usize;
            tokens.level(start).take_while(|&it| it < body).filter(move |&it| {
                depth += usize::from(tokens.text(it) == "<");
                depth = depth.saturating_sub(usize::from(tokens.text(it) == ">"));
                depth == 0
            })
        };
        let Some(open) = outside_types(at).find(|&it| tokens.text(it) == "(") else { return Vec::new() };
        let is_type = |&it: &usize| tokens.text(it) != "#" && tokens.text(it - 1) != "#" && tokens.text(it) != "pub";
        let is_visibility = |it: usize| {
            tokens.text(it - 1) == "pub"
                && matches!(tokens.text(it + 1), "crate" | "super" | "self" | "in")
                && tokens.text(it) == "("
        };
        let commas = outside_types(open + 1).filter(|&it| tokens.text(it) == ",");
        let starts = [open].into_iter().chain(commas);
        starts.filter_map(|it| tokens.level(it + 1).filter(is_type).find(|&it| !is_visibility(it))).collect()
    }

    fn implementation(&mut self, at: usize) {
        let (here, body) = (self.here(), self.body(at));
        let (mut depth, mut owner, mut start, mut implemented) = (0_usize, None, None, None);
        let mut path = Vec::new();
        for it in self.tokens.level(at + 1).take_while(|&it| it < body && self.tokens.text(it) != "where") {
            match self.tokens.text(it) {
                "<" => depth += 1,
                ">" => depth = depth.saturating_sub(1),
                "for" if depth == 0 => implemented = start.map(|it| Reference::local(self.path(it).0)),
                _ if depth == 0 && self.name(it).is_some() => {
                    (owner, start) = (self.name(it), start.or(Some(it)));
                    path = if self.tokens.text(it - 1) == "::" { path } else { self.path(it).0 };
                }
                _ => {}
            }
        }
        let is_own = matches!(path[..], ["crate" | "super" | "self", _, ..]);
        self.far_types.extend(owner.filter(|_| is_own).map(|it| (here.scope, it, Reference::local(path))));
        self.traits.extend(owner.zip(implemented).map(|(owner, it)| (here.scope, owner, it)));
        self.open.push(Stretch { last: self.tokens.end(body), owner, ..here });
    }

    /// The segments of the path that starts at `at`, and its last token.
    fn path(&self, mut at: usize) -> (Vec<&'a str>, usize) {
        let mut segments = Vec::new();
        loop {
            at += 2 * usize::from(self.tokens.text(at) == "r" && self.tokens.text(at + 1) == "#");
            segments.extend(self.name(at));
            if self.tokens.text(at + 1) != "::" || self.name(at + 2).is_none() {
                return (segments, at);
            }
            at += 2;
        }
    }

    /// A value of the type that starts at `at`: a `Store` for `io::Result<Arc<Store>>`, and for `(Store, bool)`. A generic
    /// type that is not known may be an alias of a wrapper, so `Fallible<Store>` gives both.
    fn instance(&self, mut at: usize) -> Vec<Reference> {
        let (mut found, mut kind) = (Vec::new(), CALL);
        loop {
            while matches!(self.tokens.text(at), "&" | "(" | "[" | "mut" | "dyn" | "impl")
                || self.tokens.text(at).starts_with('\'')
            {
                kind = if self.tokens.text(at) == "[" { MANY } else { kind };
                // The `'a,` of `Guard<'a, Store>`.
                at += 1 + usize::from(self.tokens.text(at).starts_with('\'') && self.tokens.text(at + 1) == ",");
            }
            let (path, last) = self.path(at);
            let Some(&outer) = path.last() else { return found };
            let is_generic = self.tokens.text(last + 1) == "<";
            match outer {
                "Self" => found.push(Reference::local(self.here().owner).then(kind)),
                _ if is_generic && WRAPPERS.contains(&outer) => {}
                _ => found.push(Reference::local(path).then(kind)),
            }
            if !is_generic {
                return found;
            }
            at = last + 2;
            if COLLECTION_ENDINGS.iter().any(|it| outer.ends_with(it)) {
                let after_key = self.path(at).1 + 1;
                (at, kind) = (
                    if outer.ends_with("Map") && self.tokens.text(after_key) == "," { after_key + 1 } else { at },
                    MANY,
                );
            }
        }
    }

    fn inline_path(&mut self, at: usize) -> usize {
        let (tokens, here) = (&self.tokens, self.here());
        let (first, before, next) = (tokens.text(at), tokens.text(at.wrapping_sub(1)), tokens.text(at + 1));
        // A lone name may have come through a glob. A variable's would be a false lead, so it must be a type's or be called.
        let may_be_imported = self.has_globs && (first.starts_with(char::is_uppercase) || matches!(next, "(" | "!"));
        if next != "::" && !may_be_imported
            || before == "."
            || (before == "::" && tokens.text(at.wrapping_sub(2)) == ">")
        {
            return at;
        }
        let (path, last) = self.path(at);
        let is_keyword =
            matches!(first, "as" | "in" | "mut" | "dyn" | "impl" | "for" | "return" | "match" | "if" | "else" | "let");
        if is_keyword {
            return at;
        }
        if !path[0].starts_with('$') && first != "Self" && !NOT_CRATES.split(' ').any(|it| it == first) {
            let (traits, span, module) =
                (Traits { is_inline: true, ..here.traits }, tokens.span(at, last), path.join("."));
            let seen = self.seen.entry((here.scope, path)).or_default();
            if !seen.contains(&traits) {
                seen.push(traits);
                self.outline.imports.push(Import { module, span, scope: here.scope, traits, ..Import::default() });
            }
        }
        last
    }

    fn extern_crate(&mut self, at: usize) {
        let (here, name) = (self.here(), self.tokens.text(at + 2));
        let local = if self.tokens.text(at + 3) == "as" { self.tokens.text(at + 4) } else { name };
        let module = if name == "self" { "crate" } else { name };
        self.outline.name(here.scope, local, Meaning::Alias(Reference::local([module])));
        let span = self.tokens.span(at + 2, at + 2);
        self.outline.imports.push(Import {
            module: module.to_owned(),
            span,
            scope: here.scope,
            traits: here.traits,
            ..Import::default()
        });
    }

    fn use_declaration(&mut self, at: usize) -> Result<usize, Unreadable> {
        let Some(last) = self.tokens.level(at).find(|&it| self.tokens.text(it) == ";") else { return Ok(at) };
        let (here, span, mut pending) = (self.here(), self.tokens.span(at, last), vec![(at + 1, Vec::new(), 0)]);
        let is_public = matches!(self.tokens.text(at.wrapping_sub(1)), "pub" | ")");
        while let Some((start, prefix, depth)) = pending.pop() {
            let start = start + usize::from(self.tokens.text(start) == "::");
            let (own, end) = self.path(start);
            let after = if own.is_empty() { start } else { end + 1 + usize::from(self.tokens.text(end + 1) == "::") };
            let mut path = [prefix, own].concat();
            match self.tokens.text(after) {
                "{" if depth > MOST_GROUPS => {
                    return Err(Unreadable {
                        cause: format!("this `use` nests deeper than the limit of {MOST_GROUPS}"),
                        at: Some(span),
                    });
                }
                "{" => {
                    let firsts =
                        self.tokens.level(after + 1).filter(|&it| matches!(self.tokens.text(it - 1), "{" | ","));
                    pending
                        .extend(firsts.map(|it| (it, path.clone(), depth + 1)).collect::<Vec<_>>().into_iter().rev());
                    continue;
                }
                _ if path.is_empty() || path.iter().any(|it| it.starts_with('$')) => continue,
                "*" => {
                    let scope = &mut self.outline.scopes[here.scope];
                    (if is_public { &mut scope.globs } else { &mut scope.private_globs })
                        .push(Reference::local(path.clone()));
                }
                other => {
                    path.truncate(path.len() - usize::from(path.len() > 1 && path.last() == Some(&"self")));
                    let local = if other == "as" { self.path(after + 1).0.pop() } else { path.last().copied() };
                    self.outline.scopes[here.scope]
                        .private_names
                        .extend(local.filter(|_| !is_public).map(str::to_owned));
                    self.outline.name(here.scope, local.unwrap_or("_"), Meaning::Alias(Reference::local(path.clone())));
                }
            }
            self.outline.imports.push(Import {
                module: path.join("."),
                names: Vec::new(),
                span,
                parts: vec![self.tokens.span(start, end)],
                scope: here.scope,
                traits: here.traits,
            });
        }
        Ok(last)
    }
}
