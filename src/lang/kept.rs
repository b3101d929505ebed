//! The top-level things that functions keep in a field or a variable, so that an outline can give them that name too.
//!
//! ```python
//! self.store = store          # an import: `app.store` is one more name for it
//! self.write = write or put   # may be injected, so it has no name
//! ```

use std::collections::BTreeMap;

use super::outline::{Outline, Reference, add_distinct};

/// By the field's symbol; `None` if it may also be given something else.
#[derive(Default)]
pub(super) struct Kept(BTreeMap<String, Option<Vec<Reference>>>);

impl Kept {
    /// Notes an assignment of anything but a null. `value` is its name, if that starts at no local variable.
    pub fn note(&mut self, symbol: &str, value: Option<Reference>) {
        let known = self.0.entry(symbol.to_owned()).or_insert(Some(Vec::new()));
        match (value, known) {
            (Some(value), _) if value.has_call() => {}
            // A constant is most likely only the first of the field's values.
            (Some(value), Some(values)) if !is_constant(&value) => add_distinct(values, value),
            (_, known) => *known = None,
        }
    }

    /// If the language `has_globals`, a name that the file does not bind may be one: `process.stdout`.
    pub fn add_to(self, outline: &mut Outline, has_globals: bool) {
        for (symbol, mut values) in self.0.into_iter().filter_map(|(symbol, values)| Some((symbol, values?))) {
            let is_bound = |name: &String| outline.scopes[0].names.contains_key(name) && *name != symbol;
            values.retain(|it| {
                it.module.is_some() || it.path.first().is_some_and(is_bound) || (has_globals && it.path.len() > 1)
            });
            if !values.is_empty() {
                outline.fall_back_on_bases(&symbol);
                outline.hold(&symbol, values);
            }
        }
    }
}

fn is_constant(value: &Reference) -> bool {
    value.path.last().is_some_and(|it| !it.contains(char::is_lowercase))
}
