//! Go's functional options. A closure cannot cross files, so the summary of its maker has the fields that it sets.
//!
//! ```go
//! func WithToken(token string) Option { return func(c *Client) { c.token = token } }
//! func New(options ...Option) *Client { c := &Client{}; for _, option := range options { option(c) }; return c }
//! ```

use super::Machine;
use super::arguments::Arguments;
use super::heap::{Key, Origin};
use super::value::Values;
use crate::check::taint::Extent;
use crate::lang::Language;

/// The member that stands for those fields. No code can name it.
const SETTINGS: Key = Key::Name("#settings");

impl<'a> Machine<'_, 'a> {
    fn has_options(&self) -> bool {
        self.facts.language == Language::Go && self.policy.extent == Extent::Parts && self.is_linked()
    }

    /// What stands for the options among a function's results.
    pub(super) fn options_in(&mut self, results: &Values) -> Values {
        let mut options = Values::default();
        for closure in Vec::from_iter(results.iter().filter(|_| self.has_options()).filter_map(|it| self.code_of(it))) {
            let Origin::Function(function, _) = self.object(closure).origin else { continue };
            let function = self.facts.function(function);
            if function.parameters.len() != 1 {
                continue;
            }
            let [option, settings] = [0, 1].map(|it| self.make(Origin::Made(function.node, self.context, it)));
            self.invoke(closure, Arguments { positional: vec![settings.into()], ..Arguments::at(function.node) });
            self.set(option, SETTINGS, settings.into());
            options = options.or(&option.into());
        }
        options
    }

    /// If what is called may be another file's option, or a parameter, gives its fields to the struct that it is passed.
    pub(super) fn apply_options(&mut self, callees: &Values, arguments: &Arguments<'a>) {
        let ([target], true) = (&arguments.positional[..], self.has_options() && arguments.receiver.is_empty()) else {
            return;
        };
        let target = self.plain(target);
        let is_made_here = |(it, _)| self.object(it).class.is_some() && !self.object(it).is_given;
        if target.objects().any(is_made_here) && self.has_taint(callees) {
            let settings = self.member(callees, SETTINGS, None);
            self.merge(&target, &settings, &[]);
        }
    }
}
