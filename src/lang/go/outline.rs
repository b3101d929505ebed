//! A file's package, imports and top-level names. They are read from its tokens, so a fault in a function's body hides none.

use rustc_hash::FxHashMap;

use super::PREDECLARED;
use super::declarations::package_name;
use super::tokens::{self, LINE_END};
use crate::lang::Unreadable;
use crate::lang::outline::{CALL, Import, MANY, MOST_RETURNED, Meaning, Outline, Reference};
use crate::lang::tokens::Tokens;

pub(super) fn of(text: &str) -> Result<Outline, Unreadable> {
    let mut reader = Reader { text, tokens: tokens::of(text)?, outline: Outline::default(), aliases: Vec::new() };
    for (first, last) in reader.declarations(0) {
        let keyword = reader.tokens.text(first);
        let specs = match keyword {
            "func" => Vec::from([(first, last)]),
            _ if reader.tokens.text(first + 1) == "(" => reader.declarations(first + 2),
            _ => Vec::from([(first + 1, last)]),
        };
        for (first, last) in specs {
            match keyword {
                "package" => reader.outline.package = reader.tokens.word(first).map(str::to_owned),
                "import" => reader.import(first, last)?,
                "func" => reader.function(first, last),
                "type" => reader.type_spec(first, last),
                "var" | "const" => reader.value_spec(first, last),
                _ => {
                    return Err(Unreadable::syntax("expected a declaration", reader.tokens.span(first - 1, first - 1)));
                }
            }
        }
    }
    reader.outline.packages = reader.aliases.iter().map(|&(alias, path)| (alias.to_owned(), path.to_owned())).collect();
    Ok(reader.outline)
}

struct Reader<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    outline: Outline,
    /// The file's name for each package, and its path. Other files of its package do not see these.
    aliases: Vec<(&'a str, &'a str)>,
}

impl Reader<'_> {
    /// The first and last token of each declaration from `start` on.
    fn declarations(&self, start: usize) -> Vec<(usize, usize)> {
        let level: Vec<_> = self.tokens.level(start).collect();
        let each = level.split(|&at| matches!(self.tokens.text(at), ";" | LINE_END));
        each.filter_map(|it| Some((*it.first()?, self.tokens.end(*it.last()?)))).collect()
    }

    fn import(&mut self, first: usize, last: usize) -> Result<(), Unreadable> {
        let span = self.tokens.span(first, last);
        let path = self.tokens.literal(last).filter(|_| last <= first + 1);
        let path = path.ok_or_else(|| Unreadable::syntax("expected an import path", span))?;
        match self.tokens.text(first) {
            "." => self.outline.scopes[0].globs.push(Reference::module(path)),
            alias if first < last => self.aliases.push((alias, path)),
            _ => self.aliases.push((package_name(path, self.text), path)),
        }
        self.outline.imports.push(Import { module: path.to_owned(), span, ..Import::default() });
        Ok(())
    }

    /// The dotted name that starts at `at`, after any `*` or `&`, and the token after it.
    fn reference(&self, mut at: usize) -> Option<(Reference, usize)> {
        at += usize::from(matches!(self.tokens.text(at), "*" | "&"));
        let first =
            self.tokens.word(at).filter(|it| !matches!(*it, "func" | "map" | "chan" | "struct" | "interface"))?;
        let imported = self.aliases.iter().find(|(alias, _)| *alias == first);
        let mut reference = imported.map_or_else(|| Reference::local([first]), |(_, path)| Reference::module(path));
        while self.tokens.text(at + 1) == "." {
            at += 2;
            reference = reference.then(self.tokens.word(at)?);
        }
        Some((reference, at + 1))
    }

    fn instance(&self, at: usize) -> Vec<Reference> {
        let bracket = at + usize::from(self.tokens.text(at) == "map");
        if self.tokens.text(bracket) == "[" {
            let item = self.tokens.end(bracket) + 1;
            let item = self.reference(item).filter(|_| !PREDECLARED.contains(&self.tokens.text(item)));
            return Vec::from_iter(item.map(|(it, _)| it.then(MANY)));
        }
        Vec::from_iter(self.reference(at).map(|(it, _)| it.then(CALL)))
    }

    fn function(&mut self, first: usize, last: usize) {
        let tokens = &self.tokens;
        let has_receiver = tokens.text(first + 1) == "(";
        let owner = has_receiver.then(|| tokens.level(first + 2).filter_map(|at| tokens.word(at)).last()).flatten();
        let at = if has_receiver { tokens.end(first + 1) + 1 } else { first + 1 };
        let symbol = owner.into_iter().chain(tokens.word(at)).collect::<Vec<_>>().join(".");
        let mut result = tokens.level(at).find(|&it| tokens.text(it) == "(").map_or(last, |it| tokens.end(it) + 1);
        if tokens.text(result) == "(" {
            result += if matches!(tokens.text(result + 2), "," | "." | ")")
                || matches!(tokens.text(result + 1), "*" | "[" | "map")
            {
                1
            } else {
                2
            };
        }
        let mut like = if result <= last { self.instance(result) } else { Vec::new() };
        let may_be_interface =
            !matches!(self.tokens.text(result), "*" | "[" | "map") && !PREDECLARED.contains(&self.tokens.text(result));
        if !like.is_empty() && may_be_interface {
            like.extend(self.returned(result, last));
        }
        self.outline.define_function(0, &symbol, self.tokens.span(first, last), like);
    }

    /// What a function is seen to make and return. If its result is an interface, that has the methods.
    ///
    /// ```go
    /// func New() Store { return &disk{} }
    /// ```
    fn returned(&self, first: usize, last: usize) -> Vec<Reference> {
        let (tokens, mut variables, mut found) = (&self.tokens, FxHashMap::default(), Vec::new());
        let made = |at: usize| {
            let (made, next) = self.reference(at + if tokens.text(at) == "new" { 2 } else { 0 })?;
            let is_whole = matches!(tokens.text(next), "(" | "{" | ")") && tokens.text(tokens.end(next) + 1) != ".";
            is_whole.then(|| made.then(CALL))
        };
        let mut at = first;
        while at < last && found.len() < MOST_RETURNED {
            match tokens.text(at) {
                // What a closure returns is not this function's result.
                "func" => {
                    let body = tokens.level(at).find(|&it| matches!(tokens.text(it), "{" | LINE_END));
                    at = body.map_or(at, |it| tokens.end(it));
                }
                ":=" | "=" => {
                    let name = if tokens.text(at - 2) == "," { at - 3 } else { at - 1 };
                    variables.extend((tokens.text(name - 1) != ".").then(|| (tokens.text(name), at + 1)));
                }
                "return" => {
                    let value = at + 1 + usize::from(tokens.text(at + 1) == "&");
                    let variable = variables.get(tokens.text(value)).filter(|_| tokens.text(value + 1) != ".");
                    found.extend(made(variable.copied().unwrap_or(value)).filter(|it| !found.contains(it)));
                }
                _ => {}
            }
            at += 1;
        }
        found
    }

    fn type_spec(&mut self, first: usize, last: usize) {
        let (name, span) = (self.tokens.text(first), self.tokens.span(first, last));
        if let Some((same, _)) = self.reference(first + 2).filter(|_| self.tokens.text(first + 1) == "=") {
            return self.outline.name(0, name, Meaning::Alias(same));
        }
        let body = self.tokens.level(first).take_while(|&at| at < last).find(|&at| self.tokens.text(at) == "struct");
        let mut embedded = Vec::new();
        for (first, last) in body.map(|at| self.declarations(at + 2)).unwrap_or_default() {
            match self.reference(first) {
                Some((it, next)) if next > last || self.tokens.literal(next).is_some() => {
                    // It is also a field, under its type's name: `app.Store.Put(data)`.
                    let field = format!("{name}.{}", it.path.last().map_or("", String::as_str));
                    self.outline.define(0, &field, self.tokens.span(first, last), vec![it.clone().then(CALL)]);
                    embedded.push(it);
                }
                _ => {
                    let like = self.instance(first + 1);
                    self.outline.define(
                        0,
                        &format!("{name}.{}", self.tokens.text(first)),
                        self.tokens.span(first, last),
                        like,
                    );
                }
            }
        }
        self.outline.define(0, name, span, embedded);
    }

    fn value_spec(&mut self, first: usize, last: usize) {
        let (tokens, span) = (&self.tokens, self.tokens.span(first, last));
        let value = match tokens.text(first + 1) {
            _ if first == last => None,
            "," => None,
            "=" => self.reference(first + 2).and_then(|(it, next)| match tokens.text(next) {
                _ if next > last => Some(it),
                "(" | "{" => Some(it.then(CALL)),
                _ => None,
            }),
            _ => self.instance(first + 1).pop(),
        };
        for at in (first..=last).step_by(2).take_while(|&at| at == first || tokens.text(at - 1) == ",") {
            self.outline.bind(tokens.text(at), span, value.clone());
        }
    }
}
