//! Runs the file's own functions.

use std::rc::Rc;

use super::arguments::Arguments;
use super::control::{Exit, Pending};
use super::heap::Origin;
use super::value::{Atom, ObjectId, Values};
use super::{Activation, Machine};
use crate::lang::facts::FunctionId;

impl<'a> Machine<'_, 'a> {
    pub(super) fn closure(&mut self, function: FunctionId) -> ObjectId {
        let scope = self.scopes().next().unwrap_or(self.top);
        let closure = self.intern(Origin::Function(function, scope));
        match self.stack.last_mut() {
            Some(Activation { arguments, unused, .. }) if !arguments.is_unknown || !self.inputs.all.is_empty() => {
                unused.push(closure)
            }
            _ => _ = self.homes.insert(function, scope),
        }
        closure
    }

    /// Runs one of the file's functions, or else applies its summary.
    pub(super) fn invoke(&mut self, closure: ObjectId, mut arguments: Arguments<'a>) -> Values {
        let Origin::Function(function, parent) = self.object(closure).origin else { return Values::default() };
        let (call, outer_context) = (arguments.call, self.context);
        self.stack.iter_mut().rev().take(8).for_each(|it| it.unused.retain(|&it| it != closure));
        let context = self.context_in(outer_context, call, 0);
        let via = Some(call).filter(|_| !arguments.is_unknown);
        let scope = self.intern(Origin::Scope { function: Some(function), parent: Some(parent), call: via, context });
        self.stack.push(Activation::new(function, scope, Rc::new(Arguments::at(call))));
        let all = arguments
            .positional
            .iter_mut()
            .chain(&mut arguments.rest)
            .chain(arguments.keywords.iter_mut().map(|(_, it)| it));
        all.chain([&mut arguments.receiver]).for_each(|it| *it = self.handed(it.clone(), via));
        let inputs = match self.summarised(closure, &arguments) {
            Ok(known) => {
                self.stack.pop();
                return self.built(call, &known);
            }
            Err(inputs) => inputs,
        };
        // A summary stands for calls with other constants too.
        let given = arguments.positional.iter_mut().chain(arguments.keywords.iter_mut().map(|(_, it)| it));
        given.filter(|_| inputs.is_some()).for_each(|it| *it = it.or(&Atom::Other.into()));
        let arguments = Rc::new(arguments);
        self.stack.last_mut().into_iter().for_each(|it| it.arguments = Rc::clone(&arguments));
        self.make(self.object(scope).origin);
        let (before, outer) = (self.store.clone(), std::mem::take(&mut self.pending));
        self.context = context;
        self.run(self.facts.function(function).body);
        let mut values = self.arrive(Exit::Return, Atom::Other.into());
        let thrown = std::mem::replace(&mut self.pending, outer);
        // A method that only throws is often overridden, so the caller goes on.
        if !self.is_live && !arguments.is_unknown {
            self.store = before;
        }
        self.is_live = true;
        self.finish_activation(&arguments);
        self.context = outer_context;
        if let Some(yields) = self.stack.pop().map(|it| it.yields).filter(|it| !it.is_empty()) {
            values = self.many(call, &yields).into();
        }
        for Pending { exit, store, values, .. } in thrown.into_iter().filter(|it| it.exit == Exit::Throw) {
            let usual = std::mem::replace(&mut self.store, store);
            self.may_leave(exit, &values);
            self.store = usual;
        }
        // The call is over, so it has handed down nothing any more.
        let unmarked = values.iter().map(|atom| match atom {
            Atom::Taint { source, via: mark } if mark == via => Atom::Taint { source, via: None },
            Atom::Object { id, via: mark } if mark == via => Atom::Object { id, via: None },
            other => other,
        });
        let values = self.trimmed(unmarked.collect());
        self.summarise(inputs, &arguments, &values);
        values
    }

    fn finish_activation(&mut self, arguments: &Arguments<'a>) {
        let Some((late, unused)) =
            self.stack.last_mut().map(|it| (std::mem::take(&mut it.late), std::mem::take(&mut it.unused)))
        else {
            return;
        };
        self.run_late(late);
        // A closure that is returned or stored may run later, with what this call has given it.
        if !unused.is_empty() && self.has_taint(&arguments.all()) {
            let before = self.store.clone();
            for closure in unused {
                self.invoke(
                    closure,
                    Arguments { is_unknown: false, rest: Some(Atom::Other.into()), ..Arguments::at(arguments.call) },
                );
                self.store = before.clone();
            }
        }
    }
}
