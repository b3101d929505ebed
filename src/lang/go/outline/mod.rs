//! A file's package, imports and top-level names. They are read from its tokens, so a fault in a function's body hides none.

mod made;
mod variables;

use made::{Body, Gift, Manner};
use rustc_hash::FxHashMap;
use variables::Held;

use super::PREDECLARED;
use super::declarations::package_name;
use super::tokens::{self, LINE_END};
use crate::lang::Unreadable;
use crate::lang::outline::{CALL, Import, MANY, Meaning, Outline, Reference};
use crate::lang::tokens::Tokens;

pub(super) fn of(text: &str) -> Result<Outline, Unreadable> {
    let (outline, aliases, holders, only_fields, bodies, initial) = Default::default();
    let mut reader =
        Reader { text, tokens: tokens::of(text)?, outline, aliases, holders, only_fields, bodies, initial };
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
    reader.follow_bodies();
    reader.outline.packages = reader.aliases.iter().map(|&(alias, path)| (alias.to_owned(), path.to_owned())).collect();
    Ok(reader.outline)
}

/// A top-level variable, or with its struct a field.
type Holder<'a> = (Option<&'a str>, &'a str);

struct Reader<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    outline: Outline,
    /// The file's name for each package, and its path. Other files of its package do not see these.
    aliases: Vec<(&'a str, &'a str)>,
    /// The definitions of those whose type tells less than their values.
    holders: FxHashMap<Holder<'a>, usize>,
    /// The fields among those by name; `None` if several structs have one.
    only_fields: FxHashMap<&'a str, Option<usize>>,
    bodies: Vec<Body<'a>>,
    /// What the variables among them are declared with.
    initial: Vec<Gift>,
}

impl<'a> Reader<'a> {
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
        let parameters = tokens.level(at).find(|&it| tokens.text(it) == "(");
        let result = parameters.map_or(last, |it| self.first_result(it));
        let like = if result <= last { self.instance(result) } else { Vec::new() };
        self.bodies.push(Body {
            first: parameters.unwrap_or(last),
            last,
            receiver: tokens.word(first + 2).zip(owner),
            result: (!like.is_empty() && self.tells_less_than_its_value(result))
                .then_some(self.outline.definitions.len()),
        });
        self.outline.define_function(0, &symbol, self.tokens.span(first, last), like);
    }

    /// Where the type of the first result starts, after the parameters that open at `open`.
    fn first_result(&self, open: usize) -> usize {
        let (tokens, result) = (&self.tokens, self.tokens.end(open) + 1);
        let is_unnamed =
            matches!(tokens.text(result + 2), "," | "." | ")") || matches!(tokens.text(result + 1), "*" | "[" | "map");
        if tokens.text(result) == "(" { result + 2 - usize::from(is_unnamed) } else { result }
    }

    /// What a field or an interface's method gives when it is called, unless that is of a predeclared type.
    fn given_by(&self, open: usize, last: usize) -> Vec<Reference> {
        let result =
            Some(self.first_result(open)).filter(|&it| it <= last && !PREDECLARED.contains(&self.tokens.text(it)));
        result.map(|it| self.instance(it)).unwrap_or_default()
    }

    fn may_be_interface(&self, declared: usize) -> bool {
        self.tokens
            .word(declared)
            .is_some_and(|it| !matches!(it, "map" | "func" | "chan") && !PREDECLARED.contains(&it))
    }

    /// An interface does, and so does another package's `*slog.Logger`, which a rule may know as `slog.Default()`.
    fn tells_less_than_its_value(&self, declared: usize) -> bool {
        self.may_be_interface(declared) || (self.tokens.text(declared), self.tokens.text(declared + 2)) == ("*", ".")
    }

    /// Notes the next definition, if what is put there counts.
    fn note_holder(&mut self, holder: Holder<'a>, declared: usize) {
        if self.tells_less_than_its_value(declared) {
            let definition = self.outline.definitions.len();
            self.holders.insert(holder, definition);
            if let (Some(_), field) = holder {
                self.only_fields.entry(field).and_modify(|it| *it = None).or_insert(Some(definition));
            }
        }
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
                    self.note_holder((Some(name), self.tokens.text(next - 1)), first);
                    self.outline.define(0, &field, self.tokens.span(first, last), vec![it.clone().then(CALL)]);
                    embedded.push(it);
                    embedded.extend(self.may_be_interface(first).then(|| Reference::local(field.split('.'))));
                }
                _ => {
                    let (names, declared) = self.names(first, last);
                    for at in names {
                        let field = self.tokens.text(at);
                        self.note_holder((Some(name), field), declared);
                        let is_function = self.tokens.text(declared) == "func";
                        let like =
                            if is_function { self.given_by(declared + 1, last) } else { self.instance(declared) };
                        let span = self.tokens.span(first, last);
                        self.outline.define(0, &format!("{name}.{field}"), span, like);
                    }
                }
            }
        }
        let methods = (self.tokens.text(first + 1) == "interface").then(|| self.declarations(first + 3));
        for (first, last) in
            methods.into_iter().flatten().filter(|it| self.tokens.text(it.0 + 1) == "(").collect::<Vec<_>>()
        {
            let (symbol, like) = (format!("{name}.{}", self.tokens.text(first)), self.given_by(first + 1, last));
            // With no result to follow it only lends its name, and hides no method of what a value really is.
            let is_type = like.is_empty();
            self.outline.define(0, &symbol, self.tokens.span(first, last), like);
            self.outline.definitions.last_mut().into_iter().for_each(|it| it.is_type = is_type);
        }
        self.outline.define(0, name, span, embedded);
    }

    /// Where the `a` and `b` of `a, b Store` are, and the token after them.
    fn names(&self, first: usize, last: usize) -> (Vec<usize>, usize) {
        let more = (first + 2..=last).step_by(2).take_while(|&at| self.tokens.text(at - 1) == ",");
        let names: Vec<_> = [first].into_iter().chain(more).collect();
        let after = first + 2 * names.len() - 1;
        (names, after)
    }

    /// Where each value after the `=` or `:=` at `sign` starts.
    fn values(&self, sign: usize) -> impl Iterator<Item = usize> {
        let tokens = &self.tokens;
        let rest = tokens.level(sign + 1).take_while(|&it| !matches!(tokens.text(it), ";" | LINE_END));
        [sign].into_iter().chain(rest.filter(|&it| tokens.text(it) == ",")).map(|it| it + 1)
    }

    /// The `=` of the declaration whose first name is at `first`, if it has one.
    fn sign_of(&self, first: usize) -> Option<usize> {
        let end = self.tokens.level(first).find(|&it| matches!(self.tokens.text(it), "=" | ";" | LINE_END));
        end.filter(|&it| self.tokens.text(it) == "=")
    }

    /// As [`Self::reference`], for a value: the `Store` of `new(Store)` too.
    fn maker(&self, at: usize) -> Option<(Reference, usize)> {
        self.reference(at + if self.tokens.text(at) == "new" { 2 } else { 0 })
    }

    fn value_spec(&mut self, first: usize, last: usize) {
        let ((names, after), span) = (self.names(first, last), self.tokens.span(first, last));
        let declared = Some(after).filter(|&it| it <= last && self.tokens.text(it) != "=");
        let values: Vec<_> = self.sign_of(first).into_iter().flat_map(|it| self.values(it)).collect();
        for (index, at) in names.into_iter().enumerate() {
            let (name, value, definition) =
                (self.tokens.text(at), values.get(index).copied(), self.outline.definitions.len());
            let Some(declared) = declared else {
                let named = value.and_then(|it| self.maker(it)).and_then(|(it, next)| match self.tokens.text(next) {
                    sign if next > last || sign == "," => Some(it),
                    "(" | "{" | ")" => Some(it.then(CALL)),
                    _ => None,
                });
                // `map[string]*Store{}` or `make([]Store, 0)`.
                let typed = value.map(|it| it + if self.tokens.text(it) == "make" { 2 } else { 0 });
                let listed = typed.filter(|&it| matches!(self.tokens.text(it), "map" | "["));
                match listed {
                    Some(declared) => self.outline.define(0, name, span, self.instance(declared)),
                    None => self.outline.bind(name, span, named),
                }
                continue;
            };
            self.note_holder((None, name), declared);
            self.outline.define(0, name, span, self.instance(declared));
            let value = value.filter(|_| name != "_" && self.tells_less_than_its_value(declared));
            self.initial.extend(value.map(|it| Gift { definition, held: Held::Written(it), manner: Manner::Stored }));
        }
        self.bodies.extend(values.first().map(|&first| Body { first, last, receiver: None, result: None }));
    }
}
