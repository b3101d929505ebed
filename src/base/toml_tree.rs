//! A TOML file's syntax tree, as the build script writes it down. It holds no pointer, so loading it costs nothing.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A key or a value, with its bytes in the file. What is in it comes next.
pub struct Node(pub Range<usize>, pub Shape);

pub enum Shape {
    /// With so many keys, each before its value.
    Table(usize),
    List(usize),
    /// A string that has no escape, and so stands in these bytes.
    Text(Range<usize>),
    Other,
}

/// `None` if the tree is not that of this text.
pub fn root<'a>(text: &'a str, tree: &[Node]) -> Option<DeTable<'a>> {
    if let DeValue::Table(table) = next(text, &mut tree.iter())?.into_inner() { Some(table) } else { None }
}

fn next<'a>(text: &'a str, rest: &mut std::slice::Iter<Node>) -> Option<Spanned<DeValue<'a>>> {
    let Node(span, shape) = rest.next()?;
    let value = match shape {
        Shape::Table(length) => {
            let entry = |_| {
                let key = next(text, rest)?;
                let (span, DeValue::String(name)) = (key.span(), key.into_inner()) else { return None };
                Some((Spanned::new(span, name), next(text, rest)?))
            };
            DeValue::Table((0..*length).map(entry).collect::<Option<_>>()?)
        }
        Shape::List(length) => DeValue::Array((0..*length).map(|_| next(text, rest)).collect::<Option<_>>()?),
        Shape::Text(bytes) => DeValue::String(text.get(bytes.clone())?.into()),
        Shape::Other => DeValue::parse(text.get(span.clone())?).ok()?.into_inner(),
    };
    Some(Spanned::new(span.clone(), value))
}
