//! Imports, types, variables and functions.

use super::syntax::{Expression, Field, Form, Function};
use super::{Lowering, PREDECLARED, type_name};
use crate::base::span::Span;
use crate::lang::builder::Visibility;
use crate::lang::facts::roles::{Role, Type};
use crate::lang::facts::{Node, NodeId, Parameter, Takes};
use crate::lang::outline::MANY;

impl<'a> Lowering<'a> {
    pub(super) fn import(&mut self, span: Span, alias: Option<Span>, path: Span) -> NodeId {
        self.facts.facts.imports.push(span);
        let path = path.of(self.text).trim_matches(['"', '`']);
        let value = self.facts.add(span, Node::Import(path));
        match alias.map_or_else(|| package_name(path, self.text), |it| it.of(self.text)) {
            "." => {
                self.facts.facts.glob_imports.push(path);
                value
            }
            name => self.facts.define(span, name, Visibility::Block, value),
        }
    }

    pub(super) fn note_type(&mut self, name: &'a str, fields: &[Field]) {
        let mut known = Type::default();
        for Field { names, declared, .. } in fields {
            let type_name = type_name(declared.span.of(self.text));
            let embedded = type_name.filter(|_| names.is_empty());
            known.bases.extend(embedded);
            known.fields.extend(names.iter().map(|it| it.of(self.text)).chain(embedded).map(|name| (name, type_name)));
        }
        self.facts.facts.types.insert(name, known);
    }

    /// An alias of another package's type is one more name for that.
    pub(super) fn alias(&mut self, span: Span, name: &'a str, other: &Expression) -> NodeId {
        let value = self.expression(other);
        self.facts.mark(value, Role::Alias);
        self.facts.define(span, name, Visibility::Block, value)
    }

    pub(super) fn variables(&mut self, span: Span, names: &[Span], declared: &'a str, given: &[Expression]) -> NodeId {
        let (names, mut steps) = (Vec::from_iter(names.iter().map(|it| it.of(self.text))), Vec::new());
        let values = match given {
            [] => names.iter().map(|_| self.zero_value(span, declared)).collect(),
            _ => self.values(&names, given, &mut steps),
        };
        let visibility = if self.facts.is_top_level() { Visibility::Block } else { Visibility::Onward };
        for (name, value) in names.into_iter().zip(values) {
            let value = self.typed(value, declared);
            steps.push(self.facts.define(span, name, visibility, value));
        }
        self.facts.block(span, &steps)
    }

    pub(super) fn typed(&mut self, value: NodeId, declared: &'a str) -> NodeId {
        let listed =
            declared.strip_prefix("map").unwrap_or(declared).strip_prefix('[').and_then(|it| it.split_once(']'));
        let name = match listed {
            Some((_, item)) => type_name(item).map(|it| self.facts.keep(&format!("{it}.{MANY}"))),
            None => type_name(declared),
        };
        name.filter(|it| !PREDECLARED.contains(&it.split('.').next().unwrap_or_default()))
            .map_or(value, |it| self.facts.mark(value, Role::Typed(it)))
    }

    /// A struct is an object from the start; the zero value of anything else is as good as none.
    fn zero_value(&mut self, span: Span, declared: &'a str) -> NodeId {
        let node = match type_name(declared) {
            Some(name) if name == declared && name != "string" && !name.starts_with("io.") => {
                Node::Record { type_name: Some(name), fields: &[] }
            }
            _ => Node::Nothing,
        };
        let zero = self.facts.add(span, node);
        if declared == "bool" || !matches!(node, Node::Nothing) { zero } else { self.facts.mark(zero, Role::Fresh) }
    }

    /// One value for each of `names`, from as many expressions or from one call's several results.
    pub(super) fn values(&mut self, names: &[&'a str], given: &[Expression], steps: &mut Vec<NodeId>) -> Vec<NodeId> {
        if let ([name], [Expression { form: Form::Function(function), .. }]) = (names, given) {
            return vec![self.function(function, Some(name))];
        }
        let value = self.together(given);
        if names.len() == 1 {
            return vec![value];
        }
        let whole = self.facts.temporary(value, steps);
        let part = |index| {
            let whole = self.facts.read(whole);
            let part = self.facts.element(whole, Some(index));
            let is_status = index > 0
                && index + 1 == names.len()
                && matches!(names[index], "err" | "ok" | "e" | "found" | "exists");
            if is_status { self.facts.mark(part, Role::Status) } else { part }
        };
        (0..names.len()).map(part).collect()
    }

    fn note_passing(&mut self, parameter: NodeId, declared: &Expression) {
        if declared.span.of(self.text).starts_with(char::is_alphabetic) {
            self.facts.mark(parameter, Role::ByValue);
        }
    }

    fn owner(&self, function: &Function) -> Option<&'a str> {
        type_name(function.receiver.as_ref()?.declared.span.of(self.text))
    }

    pub(super) fn function_declaration(&mut self, function: &Function) -> NodeId {
        let (name, owner) = (function.name.unwrap_or_default().of(self.text), self.owner(function));
        self.facts.open_symbol(function.span, owner);
        let value = self.function(function, Some(name));
        self.facts.close_symbol(function.span);
        match owner {
            Some(owner) => self.facts.define_member(owner, name, value),
            None => self.facts.define(function.span, name, Visibility::Block, value),
        }
    }

    pub(super) fn function(&mut self, function: &Function, name: Option<&'a str>) -> NodeId {
        let (span, text) = (function.span, self.text);
        let id = self.facts.open_function(span, name, name.is_some_and(|name| name.starts_with(char::is_uppercase)));
        let mut steps = Vec::new();
        if let Some((receiver, owner)) = function.receiver.as_ref().zip(self.owner(function)) {
            let value = self.facts.receiver(span, id, Some(owner));
            self.note_passing(value, &receiver.declared);
            steps.push(self.facts.define(
                span,
                receiver.names.first().map_or("", |it| it.of(text)),
                Visibility::Onward,
                value,
            ));
        }
        for Field { names, declared, is_variadic } in &function.parameters {
            let (type_name, takes) =
                (type_name(declared.span.of(text)), if *is_variadic { Takes::Rest } else { Takes::One });
            for name in names.iter().map(|it| it.of(text)) {
                let value = self.facts.parameter(
                    span,
                    id,
                    Parameter { name: Some(name), type_name, takes, ..Parameter::default() },
                );
                let value = self.typed(value, declared.span.of(text));
                self.note_passing(value, declared);
                steps.push(self.facts.define(span, name, Visibility::Onward, value));
            }
        }
        let results: Vec<_> = function.results.iter().flat_map(|it| &it.names).map(|it| it.of(text)).collect();
        for name in &results {
            let value = self.facts.nothing();
            self.facts.mark(value, Role::Fresh);
            steps.push(self.facts.define(span, name, Visibility::Onward, value));
        }
        let outer = std::mem::replace(&mut self.named_results, results);
        // The body shares the parameters' scope, so `:=` may assign to one of them.
        steps.extend(self.sequence(&function.body.statements));
        self.named_results = outer;
        self.facts.close_function(id, &steps)
    }
}

/// The name that the file uses for a package: `yaml` for `gopkg.in/yaml.v3`, `ledger` for `.../ledger-sdk-go`.
pub(super) fn package_name<'a>(path: &'a str, text: &'a str) -> &'a str {
    if path.ends_with("json-iterator/go") {
        return "jsoniter";
    }
    let is_version = |segment: &str| segment.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let last = path.rsplit('/').find(|segment| !is_version(segment)).unwrap_or(path);
    let usual = last.split('.').next().unwrap_or(last).trim_start_matches("go-").trim_end_matches("-go");
    if usual == path.rsplit('/').next().unwrap_or(path) && !usual.contains('-') {
        return usual;
    }
    // Go refuses an import that is not used, so the name is one that the file has before a dot.
    let used = |name: &str| {
        let is_word = |it: char| it.is_alphanumeric() || "_./-\"".contains(it);
        let (at, _) = text.match_indices(&format!("{name}.")).find(|(at, _)| !text[..*at].ends_with(is_word))?;
        text.get(at..at + name.len())
    };
    let words = last.split(['-', '.']).filter(|it| !matches!(*it, "go" | "golang" | "sdk") && !is_version(it));
    let joined =
        [usual.to_owned(), words.clone().collect(), last.replace(['-', '.'], ""), last.replace(['-', '.'], "_")];
    let version = path.rsplit('/').next().filter(|it| is_version(it));
    joined.iter().map(String::as_str).chain(words).chain(version).find_map(used).unwrap_or(usual)
}
