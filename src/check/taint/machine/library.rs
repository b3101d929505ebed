//! Carries out the library models.

use super::Machine;
use super::arguments::Arguments;
use super::control::Exit;
use super::expressions::FAILURE;
use super::heap::{Key, Origin};
use super::value::{Atom, Values};
use crate::analysis::Value;
use crate::check::taint::Extent;
use crate::lang::Language;
use crate::lang::facts::NodeId;
use crate::lang::library::Model;

impl<'a> Machine<'_, 'a> {
    pub(super) fn library(&mut self, model: Model, is_method: bool, mut arguments: Arguments<'a>) -> Values {
        let node = arguments.call;
        // `map(f, items)`, but `sorted(items, key=f)`.
        let is_callback_first = matches!(model, Model::Maps | Model::Folds | Model::Regroups)
            && arguments.positional.len() > 1
            && self.is_function(&arguments.positional[0])
            && !self.is_function(&arguments.positional[1]);
        let subject = match () {
            () if is_method => std::mem::take(&mut arguments.receiver),
            () if matches!(model, Model::Chains | Model::Promises | Model::Runs | Model::Lists)
                || arguments.positional.is_empty() =>
            {
                arguments.rest.clone().unwrap_or_default()
            }
            () => arguments.positional.remove(usize::from(is_callback_first)),
        };
        let others: Values = arguments.given().cloned().collect();
        let (all, first) = (subject.or(&others), arguments.nth(0).cloned().unwrap_or_default());
        let is_parts = self.policy.extent == Extent::Parts;
        match model {
            Model::Same if subject.iter().any(|it| self.code_of(it).is_some()) => self.partial(subject, &arguments),
            Model::Same | Model::Copies if !is_method && let Some(class) = self.named_type(&subject) => {
                let made = self.instance(node, class);
                self.object_mut(made).is_value = false;
                made.into()
            }
            Model::Shares => {
                subject.objects().for_each(|(it, _)| self.object_mut(it).is_counted = true);
                subject
            }
            Model::Swaps => {
                let values = [self.plain(&first), self.plain(&subject)];
                for (place, value) in [&subject, &first].into_iter().zip(values) {
                    match *place.atoms() {
                        [Atom::Pointer(cell)] => {
                            self.set(self.cells[cell.0 as usize].0, self.cells[cell.0 as usize].1, value)
                        }
                        _ => self.fill(place, &value),
                    }
                }
                Atom::Other.into()
            }
            Model::Fails if is_parts => {
                let (cause, same) = (self.failure(&subject), self.success(&subject));
                let is_made = self.is_function(&first);
                let error = if is_made { self.call_back(node, &first, vec![cause.clone()]) } else { first };
                let keeps_cause = !is_made || self.graph.callee_name(Value::of(node)) != Some("map_err");
                let error = if keeps_cause { error.or(&cause) } else { error };
                let same = if same.objects().next().is_some() { same } else { self.built(node, &same) };
                // A failure without taint would only keep a later write from replacing what the subject holds.
                if self.has_taint(&error) { same.or(&self.failing(node, error)) } else { same }
            }
            Model::Same | Model::Unwraps | Model::Fails => {
                self.visit(&subject, &arguments);
                let same = self.success(&subject);
                let same = if same.objects().next().is_some() { same } else { self.built(node, &same) };
                if model == Model::Same && is_method { same.or(&self.failures_of_result(&subject)) } else { same }
            }
            Model::Copies => self.copy(Origin::Made(node, self.context, 0), &subject),
            Model::Regroups => {
                self.visit(&subject, &arguments);
                let items = self.items(&subject);
                subject.own_taint().or(&self.many(node, &items).into())
            }
            Model::Recovers => {
                let failure = self.failure(&subject);
                self.success(&subject).or(&self.call_back(node, &first, vec![failure]))
            }
            Model::Either => self.success(&all),
            Model::Rewrites | Model::Derives | Model::Shortens if !is_parts => {
                let taint = if model == Model::Rewrites { self.taint(&subject) } else { Values::default() };
                self.built(node, &taint)
            }
            Model::Joins | Model::Fills | Model::Extends | Model::Rewrites | Model::Derives | Model::Shortens => {
                let results = self.visit(&subject, &arguments);
                let taint = self.taint(&all.or(&results)).joined();
                self.built(node, &taint)
            }
            Model::Maps => {
                let failures = self.failures_of_result(&subject);
                let subject = if failures.is_empty() { subject } else { self.success(&subject) };
                let item = self.each(&subject);
                let results = self.call_back(node, &first, vec![item]);
                // A mapper that is not known, such as a parameter, is taken to wrap its input.
                let results = if self.is_function(&first) { results } else { self.taint(&subject) };
                results.or(&self.many(node, &results).into()).or(&failures)
            }
            Model::Chains => {
                let value = self.success(&subject);
                if self.is_function(&first) {
                    self.call_back(node, &first, vec![value])
                        .or(&Atom::Other.into())
                        .or(&self.failures_of_result(&subject))
                } else {
                    value
                }
            }
            Model::Folds => self.fold(&subject, &arguments),
            Model::Measures => {
                self.visit(&subject, &arguments);
                self.fresh(node).into()
            }
            Model::Picks => {
                self.visit(&subject, &arguments);
                let picked = self.each(&subject).or(&others.iter().filter(|&it| !self.is_callable(it)).collect());
                self.shuffle(&subject);
                picked
            }
            Model::Promises => {
                let [resolve, reject, failure] = [0, 1, 2].map(|it| self.make(Origin::Made(node, self.context, it)));
                [resolve, reject].into_iter().for_each(|it| _ = self.cell(it, Key::Callee));
                self.call_back(node, &first, vec![resolve.into(), reject.into()]);
                let refused = self.written(reject, Key::Items);
                self.object_mut(failure).class = Some(FAILURE);
                self.add(failure, Key::Name(FAILURE), &refused);
                if !refused.is_empty() {
                    self.may_leave(Exit::Throw, &refused);
                }
                self.written(resolve, Key::Items).or(&resolve.into()).or(&failure.into())
            }
            Model::Runs => self.run_with(arguments),
            _ => self.collection(model, &subject, &arguments),
        }
    }

    /// The tainted errors that a Rust `Result` may be. They stay through `map` and the like.
    fn failures_of_result(&self, values: &Values) -> Values {
        let counts = self.facts.language == Language::Rust && self.policy.extent == Extent::Parts;
        let is_one = |id| self.object(id).class == Some(FAILURE) && !self.object(id).hot.is_empty();
        values.iter().filter(|it| counts && matches!(it, Atom::Object { id, .. } if is_one(*id))).collect()
    }

    /// The `Store` of Go's `new(Store)`.
    fn named_type(&self, values: &Values) -> Option<&'a str> {
        let Origin::Global(name) = self.object(values.only_object()?).origin else { return None };
        self.facts.types.contains_key(name).then_some(name)
    }

    /// Gives each item to the callbacks, and returns what they give.
    fn visit(&mut self, subject: &Values, arguments: &Arguments<'a>) -> Values {
        let is_callback = |this: &Self, it: &Values| {
            it.iter().any(|it| {
                this.code_of(it).is_some() || matches!(it, Atom::Named(named) if this.marks.is_passed_sink(named))
            })
        };
        let mut results = Values::default();
        for callback in arguments.given() {
            if is_callback(self, callback) {
                let rest = Some(self.each(subject));
                results = results.or(&self.maybe(|this| {
                    this.apply(
                        callback,
                        Arguments { positional: Vec::from_iter(rest), ..Arguments::at(arguments.call) },
                        None,
                    )
                }));
            }
        }
        results
    }

    fn fold(&mut self, subject: &Values, arguments: &Arguments<'a>) -> Values {
        let (callbacks, start): (Vec<_>, Vec<_>) =
            arguments.positional.iter().cloned().partition(|it| self.is_function(it));
        let (item, callback) = (self.each(subject), callbacks.into_iter().collect());
        let start = if start.is_empty() { item.clone() } else { start.into_iter().collect() };
        (0..2).fold(start, |so_far: Values, _| {
            so_far.or(&self.call_back(arguments.call, &callback, vec![so_far.clone(), item.clone()]))
        })
    }

    /// `setTimeout(f, 0, x)`, `pool.submit(f, x)` and `Thread(target=f, args=(x,))`.
    fn run_with(&mut self, mut arguments: Arguments<'a>) -> Values {
        let keyword = |name| arguments.keywords.iter().find(|(it, _)| *it == name).map(|(_, values)| values.clone());
        let (target, listed) = (keyword("target"), keyword("args"));
        let position = arguments.positional.iter().position(|it| self.is_function(it));
        let Some(function) = target.or_else(|| arguments.positional.drain(..=position?).next_back()) else {
            return self.fresh(arguments.call).into();
        };
        let waits = self
            .graph
            .call_names(Value::of(arguments.call))
            .list
            .iter()
            .any(|it| it == "setTimeout" || it == "setInterval");
        arguments.positional.drain(..usize::from(waits).min(arguments.positional.len()));
        arguments.positional.extend(listed.and_then(|it| self.spread(&it)).unwrap_or_default());
        self.call_back(arguments.call, &function, arguments.positional).or(&Atom::Other.into())
    }

    fn collection(&mut self, model: Model, subject: &Values, arguments: &Arguments<'a>) -> Values {
        let (node, others): (_, Values) = (arguments.call, arguments.given().cloned().collect());
        let key = arguments.nth(0).and_then(|it| self.key_of(it));
        match (model, &arguments.positional[..]) {
            (Model::Collects | Model::Appends | Model::Lists, items) => {
                let list = match model {
                    Model::Collects => subject.clone(),
                    Model::Lists => self.list(Origin::Made(node, self.context, 0), Vec::new()).into(),
                    _ => self.copy(Origin::Made(node, self.context, 0), subject),
                };
                items.iter().for_each(|item| self.push(&list, item));
                if let Some(rest) = &arguments.rest {
                    self.shuffle(&list);
                    self.push(&list, rest);
                }
                list
            }
            (Model::Sets, [key, value, ..]) => {
                // `list.insert(0, x)` moves the others along.
                let is_list = self
                    .plain(subject)
                    .objects()
                    .collect::<Vec<_>>()
                    .into_iter()
                    .any(|(it, _)| !self.written(it, Key::Length).is_empty());
                if is_list {
                    return self.collection(Model::Absorbs, subject, arguments);
                }
                let known = self.key_of(key);
                let old = known.map(|it| self.member(subject, it, None)).unwrap_or_default();
                let keeps = self
                    .graph
                    .method(Value::of(node))
                    .is_some_and(|(_, name)| matches!(name, "setdefault" | "append" | "Add"));
                self.put_at(subject, key, &if keeps { old.or(value) } else { value.clone() }, None);
                if self.facts.language.profile().calls.loops_over_keys { old.or(value) } else { subject.clone() }
            }
            (Model::Absorbs | Model::Sets, _) => {
                self.visit(subject, arguments);
                let items = self.items(&others).or(&others.iter().filter(|&it| !self.is_callable(it)).collect());
                self.shuffle(subject);
                let items = self.for_all_of(subject, items);
                self.plain(subject).objects().for_each(|(it, _)| self.add(it, Key::Items, &items));
                self.fill(subject, &others.own_taint());
                subject.clone()
            }
            (Model::Gets | Model::Takes, given) => self.get(node, model == Model::Takes, subject, (given, key)),
            (Model::Merges | Model::Records, given) => {
                let target = if model == Model::Merges { subject.clone() } else { self.fresh(node).into() };
                for from in
                    [subject].into_iter().filter(|_| model == Model::Records).chain(given).chain(&arguments.rest)
                {
                    self.merge_pairs(&target, from);
                }
                for (name, values) in &arguments.keywords {
                    if *name == "**" {
                        self.merge(&target, values, &[])
                    } else {
                        self.put(&target, Some(Key::Name(name)), values, None)
                    }
                }
                target
            }
            (Model::Clears, _) => {
                if let Some(object) = self.plain(subject).only_object() {
                    self.make(self.object(object).origin);
                }
                self.fresh(node).into()
            }
            (Model::Writes, _) => {
                let taint = self.taint(&others);
                self.write_to(subject, &taint);
                self.fresh(node).into()
            }
            (Model::Decodes, _) => {
                let taint = if self.policy.extent == Extent::Parts { self.taint(subject) } else { Values::default() };
                self.fill(&others, &taint);
                self.put(&others, None, &taint, None);
                self.fresh(node).into()
            }
            _ => self.pairs(model, subject, arguments),
        }
    }

    fn get(
        &mut self,
        node: NodeId,
        removes: bool,
        subject: &Values,
        (given, key): (&[Values], Option<Key<'a>>),
    ) -> Values {
        let list = self.plain(subject).only_object();
        let length = list.and_then(|it| self.length(it));
        let key =
            if given.is_empty() && removes { length.and_then(|it| it.checked_sub(1)).map(Key::Index) } else { key };
        let found = match key {
            Some(key) => self.member(subject, key, Some(node)),
            None if self.policy.extent == Extent::WholeValue => self.entry_of(subject),
            None => self.look_up(node, subject, &given.first().cloned().unwrap_or_default()),
        };
        match (key, list, length) {
            _ if !removes => {}
            (Some(key @ Key::Index(last)), Some(list), _) if given.is_empty() => {
                self.set(list, key, Atom::Other.into());
                self.set(list, Key::Length, Atom::Count(last).into());
            }
            (Some(key), _, None) => self.put(subject, Some(key), &Atom::Other.into(), None),
            _ => self.shuffle(subject),
        }
        // A part of serialized data is not serialized data.
        let found = if self.policy.extent == Extent::Parts {
            found
        } else {
            found.iter().filter(|it| !subject.atoms().contains(it)).collect()
        };
        // A pool makes what it lacks.
        let other = if given.is_empty() && !removes { self.fresh(node).into() } else { Atom::Other.into() };
        found.or(&given.iter().skip(1).cloned().collect()).or(&other)
    }

    /// Takes in a mapping, or a list of pairs.
    fn merge_pairs(&mut self, target: &Values, from: &Values) {
        if let Some(pairs) = self.spread(from) {
            for pair in pairs {
                let [key, value] = [0, 1].map(|index| self.member(&pair, Key::Index(index), None));
                self.put_at(target, &key, &value, None);
            }
        } else if self
            .plain(from)
            .objects()
            .collect::<Vec<_>>()
            .into_iter()
            .any(|(it, _)| !self.written(it, Key::Length).is_empty())
        {
            let pair = self.items(from);
            let [key, value] = [0, 1].map(|index| self.member(&pair, Key::Index(index), None));
            self.put_at(target, &key.or(&Atom::Other.into()), &value, None);
        } else {
            self.merge(target, from, &[]);
        }
    }

    /// `keys`, `entries`, `enumerate` and `zip`.
    fn pairs(&mut self, model: Model, subject: &Values, arguments: &Arguments<'a>) -> Values {
        let keys = self.contents(subject, |key| key == Key::Keys);
        let parts = match model {
            Model::Keys => return self.many(arguments.call, &keys).into(),
            Model::Entries => vec![keys, self.items(subject)],
            Model::Numbers => vec![Atom::Other.into(), self.each(subject)],
            _ => [subject].into_iter().chain(&arguments.positional).map(|it| self.each(it)).collect(),
        };
        let pair = self.list(Origin::Made(arguments.call, self.context, 1), parts);
        self.many(arguments.call, &pair.into()).into()
    }
}
