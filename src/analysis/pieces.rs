//! Values that are built from other values: concatenations, joined paths, filled templates.

use super::{Graph, Value};
use crate::lang::facts::Node;
use crate::lang::facts::roles::Role;
use crate::lang::library::Model;

#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    Text(&'a str),
    Value(Value),
    /// Text of unknown content, where a value was rewritten.
    Changed,
}

impl Piece<'_> {
    pub fn value(self) -> Option<Value> {
        if let Piece::Value(value) = self { Some(value) } else { None }
    }
}

impl<'a> Graph<'_, 'a> {
    /// What an origin is built from, in order; `None` if it is not built from anything.
    pub fn pieces(&self, origin: Value) -> Option<Vec<Piece<'a>>> {
        if let Node::Concat(parts) | Node::List(parts) = self.node(origin) {
            self.spend(parts.len());
            return Some(parts.iter().map(|&part| self.piece(origin.beside(part))).collect());
        }
        let (model, receiver) = self.model(origin)?;
        let mut values = receiver.into_iter().chain(self.positional(origin));
        match model {
            Model::Joins => Some(values.map(|value| self.piece(value)).collect()),
            Model::Rewrites => {
                let (whole, keeps_end) =
                    (Piece::Value(values.next()?), values.next().is_some_and(|it| self.spares_end(it)));
                Some(if keeps_end { vec![Piece::Changed, whole] } else { vec![whole, Piece::Changed] })
            }
            Model::Extends => Some([vec![Piece::Value(values.next()?)], self.added(origin)].concat()),
            Model::Fills => {
                let template = values.next()?;
                let named = self.arguments(origin).iter().filter(|it| it.name.is_some());
                let given = values.map(|it| (None, it)).chain(named.map(|it| (it.name, origin.beside(it.value))));
                Some(self.filled(template, &given.collect::<Vec<_>>()))
            }
            // A mapper from elsewhere, such as `BufWriter::new` or `String::from`, is taken to wrap its input.
            Model::Maps => self.mapping(origin).map(|(items, _)| vec![Piece::Value(items)]),
            _ => None,
        }
    }

    /// Whether replacing this leaves the end of a path as it is: `"~"`, `/^~/` or `/\\/g`.
    fn spares_end(&self, replaced: Value) -> bool {
        let is_among = |text: &str, signs: &str| !text.is_empty() && text.chars().all(|it| signs.contains(it));
        let is_such = |role: &Role| matches!(role, Role::Regex(it) if it.starts_with("^~") || is_among(it, "^/\\[]+"));
        self.text(replaced).is_some_and(|it| is_among(it, "~/\\"))
            || self.tree.facts.roles(replaced.node).iter().any(is_such)
    }

    /// Whether it is built around words of its own, as `f"saved {name}"` is and `"[" + rows + "]\n"` is not.
    pub fn is_prose(&self, value: Value) -> bool {
        let is_built = matches!(self.node(value), Node::Concat(_))
            || matches!(self.model(value), Some((Model::Fills | Model::Joins, _)));
        let has_words =
            |piece: &Piece| matches!(piece, Piece::Text(text) if text.replace("\\n", "").contains(char::is_alphabetic));
        is_built && self.pieces(value).is_some_and(|it| it.iter().any(has_words))
    }

    /// What calls such as `x.push(y)` have added to the place that `read` reads.
    pub fn additions(&self, read: Value) -> Vec<Piece<'a>> {
        let calls = self.tree.additions_to(read.node);
        self.spend(calls.len());
        calls.into_iter().flat_map(|call| self.added(read.beside(call))).collect()
    }

    /// What one such call adds.
    pub fn added(&self, call: Value) -> Vec<Piece<'a>> {
        let dot = matches!(self.model(call), Some((Model::Extends, _))).then_some(Piece::Text("."));
        dot.into_iter().chain(self.positional(call).map(|value| self.piece(value))).collect()
    }

    fn piece(&self, value: Value) -> Piece<'a> {
        if let Node::Text(text) = self.node(value) { Piece::Text(text) } else { Piece::Value(value) }
    }

    /// The one text that the value always is.
    pub fn text(&self, value: Value) -> Option<&'a str> {
        let [only] = self.origins(value)[..] else { return None };
        if let Node::Text(text) = self.node(only) { Some(text) } else { None }
    }

    /// `given` are the values, each with its keyword.
    fn filled(&self, template: Value, given: &[(Option<&str>, Value)]) -> Vec<Piece<'a>> {
        let (mut pieces, mut are_used, mut next) = (Vec::new(), vec![false; given.len()], 0);
        match self.text(template) {
            None => pieces.push(Piece::Value(template)),
            Some(mut text) => {
                while let Some((before, key, after)) = split_at_hole(text).filter(|_| self.spend(given.len() / 8)) {
                    let named = || given.iter().position(|it| it.0 == Some(key) && !key.is_empty());
                    let index = key.parse().ok().or_else(named).unwrap_or_else(|| {
                        next += 1;
                        next - 1
                    });
                    are_used.get_mut(index).into_iter().for_each(|it| *it = true);
                    pieces.push(Piece::Text(before));
                    pieces.push(given.get(index).map_or(Piece::Changed, |it| self.piece(it.1)));
                    text = after;
                }
                pieces.push(Piece::Text(text));
            }
        }
        pieces.extend(given.iter().zip(are_used).filter(|it| !it.1).map(|(it, _)| Piece::Value(it.1)));
        pieces
    }
}

/// The text around the first `{...}` or `%s`, and between those the name or number of its value, if it has one.
fn split_at_hole(template: &str) -> Option<(&str, &str, &str)> {
    let start = template.find(['{', '%'])?;
    let hole = &template[start..];
    let (key, last) = match hole.as_bytes() {
        [b'{', ..] => (hole[1..].split(['}', ':', '!']).next()?, hole.find('}')?),
        [b'%', b'(', ..] => ("", hole.find(')')? + 1),
        _ => ("", hole.find(|c: char| c.is_ascii_alphabetic())?),
    };
    Some((&template[..start], key, hole.get(last + 1..)?))
}
