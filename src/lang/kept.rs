//! The top-level things that functions keep in a field or a variable, so that an outline can give them that name too.
//!
//! ```python
//! self.store = store          # an import: `app.store` is one more name for it
//! self.write = write or put   # may be injected, so it has no name
//! ```

use std::collections::BTreeMap;

use super::outline::{Outline, Reference, add_distinct};

/// By the field's symbol.
#[derive(Default)]
pub(super) struct Kept(BTreeMap<String, Field>);

#[derive(Default)]
struct Field {
    values: Vec<Reference>,
    may_be_other: bool,
    /// Whether a constructor sets it, so that it no longer has what a base has put there.
    is_replaced: bool,
}

impl Kept {
    /// Notes an assignment of anything but a null. `value` is its name, if that starts at no local variable.
    pub fn note(&mut self, symbol: &str, value: Option<Reference>, is_constructor: bool) {
        let field = self.0.entry(symbol.to_owned()).or_default();
        field.is_replaced |= is_constructor;
        match value {
            Some(value) if value.has_call() => {}
            // A constant is most likely only the first of the field's values.
            Some(value) if !is_constant(&value) => add_distinct(&mut field.values, value),
            _ => field.may_be_other = true,
        }
    }

    /// If the language `has_globals`, a name that the file does not bind may be one: `process.stdout`.
    pub fn add_to(self, outline: &mut Outline, has_globals: bool) {
        for (symbol, Field { mut values, may_be_other, is_replaced }) in self.0 {
            let is_bound = |name: &String| outline.scopes[0].names.contains_key(name) && *name != symbol;
            values.retain(|it| {
                it.module.is_some() || it.path.first().is_some_and(is_bound) || (has_globals && it.path.len() > 1)
            });
            if may_be_other || values.is_empty() {
                continue;
            } else if !is_replaced {
                outline.fall_back_on_bases(&symbol);
            }
            outline.hold(&symbol, values);
        }
    }
}

fn is_constant(value: &Reference) -> bool {
    value.path.last().is_some_and(|it| !it.contains(char::is_lowercase))
}
