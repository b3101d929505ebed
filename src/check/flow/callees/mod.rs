//! The summaries of what one file calls and reads in others.

mod places;

use std::cell::{Cell, LazyCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::filters::Filters;
use super::ledger::Ledger;
use super::summary::{Key, Summary, Topic};
use crate::analysis::{Graph, Links, Value};
use crate::check::Depth;
use crate::check::linker::{CONSTRUCTORS, Linker};
use crate::check::taint::behaviour::{Behaviour, Others};
use crate::check::vocabulary::Words;
use crate::lang::facts::{FunctionId, Node, NodeId};
use crate::lang::outline::{CALL, Definition};
use crate::modules::Place;

/// So many members deep is a constant read: `PATHS.cache.state`.
const MOST_MEMBERS: usize = 2;

/// A definition of this size may be a mere wrapper.
const SHORT_BYTES: usize = 400;

/// An object, and the name of a member of it.
type Member = (NodeId, String);

#[derive(Default)]
struct Answer {
    has_word: bool,
    /// What is announced, until [`Topic::Effects`] is asked for outright.
    announced: Vec<Arc<Summary>>,
    asked: BTreeMap<Topic, Vec<Arc<Summary>>>,
    /// Its names from outside the project that only other files show, once anything is asked.
    outside: Vec<String>,
    /// What other files call it, and this one does not: as a read, and as a callee.
    names: [Option<Option<Rc<[String]>>>; 2],
}

/// A file that could not be seen, or an import that leads nowhere.
pub struct Blank {
    pub node: NodeId,
    pub place: Place,
    pub name: Option<String>,
    /// Whether what is behind it was announced or asked for, rather than met on the way.
    pub is_needed: bool,
    pub is_announced: bool,
}

pub struct Callees<'c> {
    pub linker: Linker<'c>,
    pub ledger: &'c Ledger,
    filters: &'c Filters,
    writes_files: bool,
    pub file: Arc<str>,
    pub depth: Depth,
    /// The last names of what is announced and within the file's reach.
    pub words: Words,
    answers: RefCell<FxHashMap<NodeId, Rc<RefCell<Answer>>>>,
    /// By node, whether it is known that nothing speaks for resolving it. That holds for most.
    are_idle: RefCell<Vec<bool>>,
    places: RefCell<FxHashMap<NodeId, Rc<[Place]>>>,
    /// The answers to [`Self::ask_member`].
    members: RefCell<FxHashMap<Member, Vec<Arc<Summary>>>>,
    /// Which names may stand for one of the rule's. A file uses the same few again and again.
    passed_on: RefCell<FxHashMap<String, bool>>,
    pub wanted: RefCell<BTreeSet<Key>>,
    pub used: RefCell<BTreeSet<Key>>,
    pub blanks: RefCell<Vec<Blank>>,
    /// Whether another file has had any say.
    pub has_answered: Cell<bool>,
    /// How many answers have been news. What was worked out before the last may be incomplete.
    pub news: Cell<usize>,
}

impl<'c> Callees<'c> {
    pub fn new(
        linker: Linker<'c>,
        ledger: &'c Ledger,
        (filters, writes_files): (&'c Filters, bool),
        file: &str,
        (depth, words): (Depth, Words),
    ) -> Self {
        let (answers, are_idle, places, members, passed_on, wanted, used, blanks, has_answered) = Default::default();
        Self {
            linker,
            ledger,
            filters,
            writes_files,
            file: file.into(),
            depth,
            words,
            answers,
            are_idle,
            places,
            members,
            passed_on,
            wanted,
            used,
            blanks,
            has_answered,
            news: Cell::new(0),
        }
    }

    /// Of what `node` calls or reads: what is announced, and what has been asked so far.
    pub fn known(&self, graph: &Graph, node: NodeId) -> Vec<Arc<Summary>> {
        let Some(answer) = self.answer(graph, node) else { return Vec::new() };
        let Answer { announced, asked, .. } = &*answer.borrow();
        let is_replaced = asked.keys().any(|it| *it <= Topic::Stream);
        announced.iter().filter(|_| !is_replaced).chain(asked.values().flatten()).cloned().collect()
    }

    /// Says whether the answer is news to this analysis.
    pub fn ask(&self, graph: &Graph, node: NodeId, topic: Topic) -> bool {
        let answer = self.answer(graph, node).unwrap_or_default();
        if answer.borrow().asked.contains_key(&topic) {
            return false;
        }
        let has_word = answer.borrow().has_word;
        let summaries = self.looked_up(graph, node, Some(topic), has_word);
        let mut is_news = !summaries.is_empty();
        if answer.borrow().asked.is_empty() {
            let (mut outside, own) = (self.outside_names(graph, node), graph.names(graph.named_by(Value::of(node))));
            outside.retain(|it| !own.list.contains(it));
            is_news |= !outside.is_empty();
            self.has_answered.set(self.has_answered.get() || !outside.is_empty());
            answer.borrow_mut().outside = outside;
        }
        answer.borrow_mut().asked.insert(topic, summaries);
        self.answers.borrow_mut().insert(node, answer);
        self.are_idle.borrow_mut().get_mut(node.index()).into_iter().for_each(|it| *it = false);
        // Even an empty answer takes the place of what was announced.
        self.news.update(|it| it + usize::from(is_news || has_word || self.depth == Depth::All));
        is_news
    }

    /// Asks for the path in a member that only a caller shows to be another file's: `options.CONF`, after `init(constants)`.
    /// `object` is what the caller has passed. Says whether the answer is news.
    pub fn ask_member(&self, graph: &Graph, member: NodeId, object: NodeId) -> bool {
        let name = graph.tree.facts.written_name(member).unwrap_or_default();
        if self.members.borrow().contains_key(&(object, name.to_owned())) {
            return false;
        }
        let places = self.linker.any_members(&self.places(graph, Value::of(object)), name);
        let summaries = self.summaries_of(graph, member, &places, Some(Topic::Path), false);
        let is_news = !summaries.is_empty();
        self.members.borrow_mut().insert((object, name.to_owned()), summaries);
        is_news
    }

    pub fn known_member(&self, object: NodeId, name: &str) -> Vec<Arc<Summary>> {
        self.members.borrow().get(&(object, name.to_owned())).cloned().unwrap_or_default()
    }

    /// The names from outside the project that a value, or a call's callee, stands for.
    pub fn outside_names(&self, graph: &Graph, node: NodeId) -> Vec<String> {
        let name = |place: &Place| if let Place::Outside(name) = place { Some(name.clone()) } else { None };
        self.places(graph, graph.named_by(Value::of(node))).iter().filter_map(name).collect()
    }

    /// `None` if nothing speaks for resolving it.
    fn answer(&self, graph: &Graph, node: NodeId) -> Option<Rc<RefCell<Answer>>> {
        if self.are_idle.borrow().get(node.index()) == Some(&true) {
            return None;
        } else if let Some(known) = self.answers.borrow().get(&node) {
            return Some(Rc::clone(known));
        }
        let has_word = self.has_word(graph, graph.named_by(Value::of(node)));
        let may_be_announced = has_word || self.depth == Depth::All;
        if !may_be_announced && !self.may_be_held(graph, node) {
            let mut are_idle = self.are_idle.borrow_mut();
            are_idle.resize(graph.tree.facts.node_count(), false);
            are_idle[node.index()] = true;
            return None;
        }
        let announced = if may_be_announced { self.looked_up(graph, node, None, has_word) } else { Vec::new() };
        let answer = Rc::new(RefCell::new(Answer { has_word, announced, ..Answer::default() }));
        self.answers.borrow_mut().insert(node, Rc::clone(&answer));
        Some(answer)
    }

    /// Without a topic, only what is announced.
    fn looked_up(&self, graph: &Graph, node: NodeId, topic: Option<Topic>, has_word: bool) -> Vec<Arc<Summary>> {
        self.summaries_of(graph, node, &self.places(graph, graph.named_by(Value::of(node))), topic, has_word)
    }

    /// `places` are what the node calls or reads.
    fn summaries_of(
        &self,
        graph: &Graph,
        node: NodeId,
        places: &[Place],
        topic: Option<Topic>,
        has_word: bool,
    ) -> Vec<Arc<Summary>> {
        let (named, mut summaries) = (graph.named_by(Value::of(node)), Vec::new());
        let (name, is_call) = (graph.tree.facts.written_name(named.node), named.node != node);
        let note = |place| {
            let blank = Blank {
                node,
                place,
                name: name.map(str::to_owned),
                is_needed: topic.is_some(),
                is_announced: has_word,
            };
            self.blanks.borrow_mut().push(blank);
        };
        // `store.put`, after `store = createStore()`, is the `put` that its factory hands out.
        let is_script = graph.tree.facts.language.profile().calls.receivers_are_injected;
        let has_maker = if is_call { is_script } else { topic == Some(Topic::Path) };
        let made = if has_maker { self.linker.makers(places) } else { Vec::new() };
        // An injected writer stays silent, but a serializer's default is as good as the serializer.
        let takes_defaults = is_call && matches!(topic, Some(Topic::Data | Topic::Stream));
        let mut defaults = if takes_defaults { self.linker.defaults(graph, named) } else { Vec::new() };
        defaults.retain(|it| places.iter().all(|known| known.key() != it.key()));
        let certain = places.iter().chain(&made).map(|it| (it, false));
        for (place, is_injected) in certain.chain(defaults.iter().map(|it| (it, true))) {
            if matches!(place, Place::Unseen(_) | Place::Unresolved(_)) {
                note(place.clone());
            }
            let Some(key) = key_of(place, is_call, topic.unwrap_or(Topic::Effects)).filter(|it| it.file != self.file)
            else {
                continue;
            };
            self.ledger.gaps_of(&key.file).iter().for_each(|gap| note(Place::Unseen(Arc::clone(gap))));
            if topic == Some(Topic::Data) && !self.may_give_data(place) {
                continue;
            }
            let members = self.ledger.members(&(Arc::clone(&key.file), key.root().to_owned()));
            // A part of an announced constant has no summary until it is asked for: `config.key`.
            if topic.is_some() || members.is_some_and(|it| it.contains(&key.last_word()) || (has_word && !is_call)) {
                let fits = |it: &&Arc<Summary>| {
                    !(it.is_inert() || is_call && it.behaviour.is_read || is_injected && it.files.has_own_file())
                };
                // A field may be defined in several methods, and has one summary.
                let is_new = |it: &&Arc<Summary>| !summaries.iter().any(|known| Arc::ptr_eq(known, it));
                summaries.extend(self.ledger.summary(&key).filter(fits).filter(is_new).cloned());
                self.wanted.borrow_mut().insert(key.clone());
            }
            self.used.borrow_mut().insert(key);
        }
        self.has_answered.set(self.has_answered.get() || !summaries.is_empty());
        summaries
    }

    /// Asking of every function would lead through the whole project. A long one is passed over if its file has no
    /// serializer, and its own text names no format.
    fn may_give_data(&self, place: &Place) -> bool {
        let (Place::Definition(unit, index, _), Some(data)) = (place, &self.filters.data) else { return false };
        let definition = &unit.outline.definitions[*index];
        let is_short = |it: &Definition| it.span.range().len() <= SHORT_BYTES;
        // Calling a class runs only its constructor.
        let has_short_constructor = || {
            let mut constructors =
                CONSTRUCTORS.iter().flat_map(|it| self.linker.members(std::slice::from_ref(place), it));
            constructors.any(|it| matches!(it, Place::Definition(home, index, rest) if rest.is_empty() && is_short(&home.outline.definitions[index])))
        };
        let is_telling = |text: &str| {
            let own = LazyCell::new(|| text.get(definition.span.range()).unwrap_or_default().to_ascii_lowercase());
            data.has_source.get(&*unit.path, || data.sources.passes(text.as_bytes()))
                || data.extensions.iter().any(|it| own.contains(it))
        };
        is_short(definition)
            || (!definition.is_function && has_short_constructor())
            || self.linker.around.modules.document(&unit.path).is_none_or(|it| is_telling(&it.text))
    }
}

/// `None` for a member that its definition is unlikely to have, as in `load().unwrap()`.
fn key_of(place: &Place, is_call: bool, topic: Topic) -> Option<Key> {
    let Place::Definition(unit, index, rest) = place else { return None };
    let (rest, language) = (rest.replace(&format!("{CALL}."), "."), unit.language.profile());
    let members: Vec<_> = rest.split('.').skip(1).collect();
    let is_likely = match members[..] {
        [] => true,
        [method] if is_call => language.calls.receivers_are_injected && language.library.method(method).is_none(),
        _ => !is_call && members.len() <= MOST_MEMBERS,
    };
    is_likely.then(|| Key {
        file: Arc::clone(&unit.path),
        symbol: unit.outline.definitions[*index].symbol.replace(&format!("{CALL}."), ".") + &rest,
        topic,
    })
}

impl Others for Callees<'_> {
    fn behaviours(&self, graph: &Graph, node: NodeId, insists: bool) -> Vec<Arc<Behaviour>> {
        if insists {
            self.ask(graph, node, if self.writes_files { Topic::Data } else { Topic::Effects });
        }
        self.known(graph, node).iter().map(|it| Arc::clone(&it.behaviour)).filter(|it| !it.is_inert()).collect()
    }

    fn file(&self) -> &Arc<str> {
        &self.file
    }
}

impl Links for Callees<'_> {
    fn fills_fields(&self) -> bool {
        self.writes_files
    }

    fn rules_out(&self, graph: &Graph, call: NodeId, namesake: FunctionId) -> bool {
        let is_far = || !self.far_functions(graph, call).is_empty() && !self.overrides(graph, namesake);
        let is_other = graph.nested(|| (self.writes_files && self.is_of_a_file(graph, call)) || is_far());
        self.has_answered.set(self.has_answered.get() || is_other);
        is_other
    }

    fn types(&self, graph: &Graph, value: Value) -> Vec<String> {
        let types = self.linker.types(graph, value);
        self.has_answered.set(self.has_answered.get() || !types.is_empty());
        types
    }

    fn spellings(&self, graph: &Graph, value: Value) -> Vec<String> {
        let spellings = self.linker.spellings(graph, value);
        self.has_answered.set(self.has_answered.get() || !spellings.is_empty());
        spellings
    }

    fn passed_on_names(&self, call: NodeId) -> Vec<String> {
        let is_idle = self.are_idle.borrow().get(call.index()) == Some(&true);
        let outside = || Some(self.answers.borrow().get(&call)?.borrow().outside.clone());
        (!is_idle).then(outside).flatten().unwrap_or_default()
    }

    fn names(&self, graph: &Graph, value: Value, is_called: bool) -> Option<Rc<[String]>> {
        let node = graph.tree.call_of(value.node).filter(|_| is_called).unwrap_or(value.node);
        let find = || {
            let places = if is_called {
                self.places(graph, Value::of(value.node))
            } else {
                self.linker.places(graph, value, false).into()
            };
            // Of the names that the file has for it, the file is the judge.
            let own = graph.names(value);
            let is_news = |it: &String| !own.list.contains(it) && !own.through_calls.contains(it);
            let is_of_rule = |it: &String| self.filters.names.has_name_or_macro(it);
            // A plain flow's `redact` is also the project's own of that name, however it is imported. But `ui.print` is no `print`.
            let is_hidden = |name: &str| {
                graph.tree.facts.language.profile().names.built_in.split(' ').any(|it| it == name)
                    && !matches!(graph.node(value), Node::Variable { name: written, .. } if written == name)
            };
            let short = places.iter().filter(|_| is_called && !self.writes_files).filter_map(|place| match place {
                Place::Definition(unit, index, rest) if rest.is_empty() => {
                    Some(unit.outline.definitions[*index].symbol.clone())
                        .filter(|it| !it.contains('.') && !is_hidden(it))
                }
                _ => None,
            });
            let all = places.iter().flat_map(|it| self.linker.names_of(it)).chain(short);
            let names: Rc<[String]> = all.filter(is_news).filter(is_of_rule).collect();
            self.has_answered.set(self.has_answered.get() || !names.is_empty());
            Some(names).filter(|it| !it.is_empty())
        };
        let answer = self.answer(graph, node)?;
        let known = answer.borrow().names[usize::from(is_called)].clone();
        known.unwrap_or_else(|| {
            let names = find();
            answer.borrow_mut().names[usize::from(is_called)] = Some(names.clone());
            names
        })
    }
}
