//! What members and items hold.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Earlier, Frame, Graph, Step, Value};
use crate::lang::Language;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId};
use crate::lang::library::Model;

const MOST_OBJECTS: usize = 64;

/// What a member belongs to. All values of one type count as one object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Owner<'a> {
    Named(&'a str),
    Made(NodeId),
}

pub(super) type ByOwner<'a> = FxHashMap<Owner<'a>, Vec<NodeId>>;

impl<'a> Graph<'_, 'a> {
    pub(super) fn member_step(&self, member: Value, object: Value, name: &'a str) -> Step {
        if let Some(class) = self.tree.facts.super_of(object.node) {
            return self.inherited(class, name).map_or_else(Step::origin, |it| Step::to(it.into_iter().map(Value::of)));
        }
        let reaching = self.tree.reaching(member.node);
        let mut step = Step::to(self.assigned_values(member, &reaching.assignments));
        if reaching.is_certain {
            return step;
        }
        let origins = self.origins(object);
        if self.are_too_many(&origins) {
            return Step { is_origin: true, ..step };
        }
        step.is_origin = origins.is_empty() && step.earlier.is_empty();
        for &origin in origins.iter() {
            let known = step.earlier.len();
            self.add_member_values(origin, name, &mut step.earlier);
            match (step.earlier.len() > known, name) {
                (true, _) => {}
                // A module's default export stands for the module.
                (false, "default") => step.earlier.push(origin),
                (false, _) => step.is_origin = true,
            }
        }
        for earlier in &mut step.earlier {
            *earlier = self.as_constructed(object, *earlier).unwrap_or(*earlier);
        }
        step.is_origin &= !self.add_given_fields(object, name, &mut step.earlier);
        step
    }

    /// What the nearest base gives the member. Past the first of several bases their order is not certain.
    pub(super) fn inherited(&self, mut class: &'a str, name: &'a str) -> Option<Vec<NodeId>> {
        let (written, types) = (self.written_members(name), &self.tree.facts.types);
        for _ in (0..types.len()).take_while(|_| self.spend(1)) {
            let bases = &types.get(class)?.bases;
            class = bases.first()?;
            let found = written.get(&Owner::Named(class));
            if found.is_some() || bases.len() > 1 {
                return found.cloned();
            }
        }
        None
    }

    /// In a compiler each node of its syntax tree may hold any other, so following their members never ends. The rows of
    /// a long table are many too, but they lead nowhere else.
    fn are_too_many(&self, origins: &[Value]) -> bool {
        let is_from_elsewhere = |it: &&Value| {
            it.frame != Frame::default()
                || !matches!(self.node(**it), Node::Record { .. } | Node::List(_) | Node::Text(_))
        };
        origins.iter().filter(is_from_elsewhere).nth(MOST_OBJECTS).is_some()
    }

    /// What the file gives to the object's member, though it may never read that itself.
    pub fn members_of(&self, object: Value, name: &str) -> Vec<Value> {
        let (name, mut values) = (self.keep(name), Earlier::new());
        for &origin in self.origins(object).iter() {
            let mut found = Earlier::new();
            self.add_member_values(origin, name, &mut found);
            // A literal does not have what other literals of its type are given.
            let is_whole =
                matches!(self.node(origin), Node::Record { fields, .. } if fields.iter().all(|it| it.name.is_some()));
            let is_other = |it: &Value| it.node != origin.node && matches!(self.node(*it), Node::Record { .. });
            let writes = self.tree.member_writes.get(name).filter(|it| is_whole && self.spend(it.len()));
            let to_others =
                writes.into_iter().flatten().filter(|it| self.origins(Value::of(it.object)).iter().all(is_other));
            let others: FxHashSet<_> = to_others.map(|it| it.value).collect();
            values.extend(found.into_iter().filter(|it| !others.contains(&it.node)));
        }
        self.add_given_fields(object, name, &mut values);
        values.into_vec()
    }

    /// Looks through spreads too, which may lead in a circle: `state = { ...state }`.
    fn add_member_values(&self, start: Value, name: &'a str, values: &mut Earlier) {
        self.search(start, |object, spread| {
            if let Node::Record { fields, .. } = self.node(object) {
                self.spend(1 + fields.len() / 16);
                match fields.iter().rfind(|field| field.name == Some(name)) {
                    Some(field) => values.push(object.beside(field.value)),
                    None => {
                        let spreads = fields.iter().filter(|field| field.name.is_none());
                        spreads.for_each(|field| spread.extend_from_slice(&self.origins(object.beside(field.value))));
                    }
                }
            }
            // An enum's member is given its value.
            values.extend(Some(object).filter(|&it| name == "value" && matches!(self.node(it), Node::Text(_))));
            // `Object.assign({}, defaults)` and `dict(defaults, mode="w")` spread too.
            if matches!(self.function_model(object), Some(Model::Merges | Model::Records)) {
                match self.keyword(object, name) {
                    Some(given) => values.push(given),
                    None => self.positional(object).for_each(|it| spread.extend_from_slice(&self.origins(it))),
                }
            }
            if let Some(owner) = self.owner(object).filter(|_| self.tree.member_writes.contains_key(name)) {
                let written = self.written_members(name);
                let embedded = || match owner {
                    Owner::Named(class) if self.tree.facts.language.profile().calls.structs_are_copied => {
                        self.inherited(class, name)
                    }
                    _ => None,
                };
                let written = written.get(&owner).cloned().or_else(embedded).filter(|it| self.spend(it.len() / 16));
                values.extend(written.into_iter().flatten().map(|value| object.beside(value)));
            }
            None::<()>
        });
    }

    fn owner(&self, origin: Value) -> Option<Owner<'a>> {
        let type_name = match self.node(origin) {
            Node::Import(_) => return None,
            Node::Instance(name) | Node::Variable { name, .. } => Some(name),
            Node::Record { type_name, .. } => type_name,
            Node::Parameter { function, index } => self.tree.facts.function(function).parameters[index].type_name,
            Node::Function(function) => self.tree.facts.function(function).name,
            Node::Member { object, name } => self.field_type(origin.beside(object), name),
            _ => None,
        };
        Some(type_name.map_or(Owner::Made(origin.node), Owner::Named))
    }

    /// Of a receiver's or a parameter's field, if both types are the file's own.
    fn field_type(&self, object: Value, name: &str) -> Option<&'a str> {
        let types = Some(&self.tree.facts.types).filter(|it| !it.is_empty())?;
        let [only] = self.origins(object)[..] else { return None };
        let is_typed = matches!(self.node(only), Node::Instance(_) | Node::Parameter { .. });
        let Owner::Named(class) = is_typed.then(|| self.owner(only))?? else { return None };
        types.get(class)?.fields.iter().find(|it| it.0 == name)?.1.filter(|it| types.contains_key(it))
    }

    /// The type of the object's member, where the object's own is written out: `options: { store: Store }`.
    pub fn declared_member(&self, object: Value, name: &str) -> Option<&'a str> {
        let facts = Some(&self.tree.facts).filter(|it| it.language == Language::TypeScript)?;
        let [only] = self.origins(object)[..] else { return None };
        facts.roles(only.node).iter().find_map(|it| match *it {
            Role::TypedMember(member, declared) if member == name => Some(declared),
            _ => None,
        })
    }

    /// The values given to members called `name`, anywhere in the file.
    pub(super) fn written_members(&self, name: &'a str) -> Rc<ByOwner<'a>> {
        if let Some(known) = self.owned_members.borrow().get(name) {
            return Rc::clone(known);
        }
        self.owned_members.borrow_mut().insert(name, Rc::default());
        let mut by_owner = ByOwner::default();
        for write in self.tree.member_writes.get(name).into_iter().flatten() {
            for owner in self.origins(Value::of(write.object)).iter().filter_map(|&origin| self.owner(origin)) {
                // An object may have thousands of origins, and all of one type.
                let values = by_owner.entry(owner).or_default();
                values.extend(Some(write.value).filter(|it| values.last() != Some(it)));
            }
        }
        let by_owner = Rc::new(by_owner);
        self.owned_members.borrow_mut().insert(name, Rc::clone(&by_owner));
        by_owner
    }

    pub(super) fn element_step(&self, of: Value, index: Option<usize>) -> Step {
        let mut step = Step::default();
        if index.is_none() {
            let added = self.tree.additions_to(of.node);
            step.earlier.extend(added.into_iter().filter_map(|call| self.positional(of.beside(call)).last()));
        }
        let origins = self.origins(of);
        if self.are_too_many(&origins) {
            return Step { is_origin: true, ..step };
        }
        for &origin in origins.iter() {
            match (self.node(origin), index) {
                (Node::List(items), Some(index)) if index < items.len() => {
                    step.earlier.push(origin.beside(items[index]))
                }
                (Node::List([]), _) => {}
                (Node::List(items), _) => {
                    step.earlier.extend(items.iter().map(|&item| origin.beside(item)));
                }
                (Node::Record { fields, .. }, None) if !fields.is_empty() => {
                    step.earlier.extend(fields.iter().map(|field| origin.beside(field.value)));
                }
                // A slice is its text, and the first of several results is the one that matters.
                (Node::Call { .. } | Node::Concat(_), None | Some(0)) => step.earlier.push(origin),
                _ => step.is_origin = true,
            }
        }
        step.is_origin |= step.earlier.is_empty();
        step
    }
}
