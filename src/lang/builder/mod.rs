//! What front ends build [`Facts`] with. It resolves variables to their declarations for all of them.

mod control;

pub use control::Breakable;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::span::Span;
use crate::identity::symbol::Symbols;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Binding, EmptyHandler, Facts, Function, FunctionId, Node, NodeId, Parameter};
use crate::lang::{Arena, Language};

/// Where a declared name can be seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    /// All of the enclosing function: JavaScript's `var`, any Python assignment.
    Function,
    /// All of the enclosing block, earlier lines too: `const`, items, imports.
    Block,
    /// From here on, hiding any earlier one: Rust's `let`, Go's `:=`.
    Onward,
    /// All of the file: Python's `global`.
    File,
}

#[derive(Clone, Copy)]
struct Scope {
    parent: Option<usize>,
    /// The outermost scope of the same function.
    function: usize,
    owner: Option<FunctionId>,
}

struct Declaration {
    /// The first node that sees it; 0 when the whole scope does.
    visible_from: usize,
    binding: Binding,
}

struct Reference {
    node: NodeId,
    scope: usize,
    sees_locals: bool,
}

pub struct Builder<'a> {
    pub facts: Facts<'a>,
    arena: &'a Arena,
    scopes: Vec<Scope>,
    scope: usize,
    declarations: FxHashMap<(usize, &'a str), SmallVec<[Declaration; 1]>>,
    references: Vec<Reference>,
    /// What a `break` or `continue` here could leave, innermost last.
    exits: Vec<control::Exits<'a>>,
    labels: u32,
    /// The label that the next loop or switch is written under.
    pub next_name: Option<&'a str>,
}

impl<'a> Builder<'a> {
    pub fn new(arena: &'a Arena, language: Language) -> Self {
        let facts = Facts {
            language,
            nodes: Vec::new(),
            root: NodeId(0),
            functions: Vec::new(),
            glob_imports: Vec::new(),
            symbols: Symbols::default(),
            tests: Vec::new(),
            imports: Vec::new(),
            empty_handlers: Vec::new(),
            roles: Vec::new(),
            types: FxHashMap::default(),
            owners: Vec::new(),
        };
        Self {
            facts,
            arena,
            scopes: vec![Scope { parent: None, function: 0, owner: None }],
            scope: 0,
            declarations: FxHashMap::default(),
            references: Vec::new(),
            exits: Vec::new(),
            labels: 0,
            next_name: None,
        }
    }

    pub fn finish(mut self, statements: &[NodeId]) -> Facts<'a> {
        self.facts.root = self.block(Span::default(), statements);
        for reference in std::mem::take(&mut self.references) {
            if let Node::Variable { name, .. } = self.facts.node(reference.node) {
                let binding = self.resolve(name, &reference);
                self.facts.nodes[reference.node.0 as usize].0 = Node::Variable { name, binding };
            }
        }
        self.facts.imports.sort_unstable();
        self.facts.symbols.finish();
        self.facts
    }

    fn resolve(&self, name: &'a str, reference: &Reference) -> Option<Binding> {
        let position = if reference.sees_locals { reference.node.0 as usize + 1 } else { 0 };
        let mut scopes = std::iter::successors(Some(reference.scope), |&id| self.scopes[id].parent);
        scopes.find_map(|scope| {
            let found = self.declarations.get(&(scope, name))?;
            let visible = found.partition_point(|each| each.visible_from <= position);
            Some(found[..visible].last()?.binding)
        })
    }

    pub fn keep(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    pub fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    pub fn add(&mut self, span: Span, node: Node<'a>) -> NodeId {
        self.facts.nodes.push((node, span));
        NodeId(self.facts.nodes.len() as u32 - 1)
    }

    pub fn mark(&mut self, node: NodeId, role: Role<'a>) -> NodeId {
        let all: SmallVec<[_; 4]> = self.facts.roles(node).iter().copied().chain([role]).collect();
        self.facts.roles.resize(self.facts.node_count(), &[]);
        self.facts.roles[node.index()] = self.slice(&all);
        node
    }

    /// The `this` or `self` of `function`, which is a method of `owner`.
    pub fn receiver(&mut self, span: Span, function: FunctionId, owner: Option<&'a str>) -> NodeId {
        self.facts.functions[function.0 as usize].owner = owner;
        let node = self.add(span, owner.map_or(Node::Opaque(&[]), Node::Instance));
        self.mark(node, Role::Receiver)
    }

    /// A `this` that counts as a `class` only across files. Within its file it must not move a site of format version 1.
    pub fn likely_receiver(&mut self, span: Span, class: &'a str) -> NodeId {
        let instance = self.add(span, Node::Instance(class));
        self.mark(instance, Role::Receiver);
        let node = self.opaque(span, &[instance]);
        self.mark(node, Role::Receiver)
    }

    /// Says that the function's receiver is its class, and not a value of that.
    pub fn takes_class(&mut self, function: FunctionId) {
        self.facts.functions[function.0 as usize].owner = None;
    }

    /// `x++`, or any other change to a value that is not followed.
    pub fn update(&mut self, span: Span, target: NodeId, operands: &[NodeId]) -> NodeId {
        let value = self.opaque(span, operands);
        self.append(span, target, value)
    }

    pub fn nothing(&mut self) -> NodeId {
        self.add(Span::default(), Node::Nothing)
    }

    pub fn opaque(&mut self, span: Span, children: &[NodeId]) -> NodeId {
        self.add(span, Node::Opaque(self.slice(children)))
    }

    pub fn concat(&mut self, span: Span, parts: &[NodeId]) -> NodeId {
        self.add(span, Node::Concat(self.slice(parts)))
    }

    pub fn list(&mut self, span: Span, items: &[NodeId]) -> NodeId {
        self.add(span, Node::List(self.slice(items)))
    }

    pub fn block(&mut self, span: Span, statements: &[NodeId]) -> NodeId {
        self.add(span, Node::Block(self.slice(statements)))
    }

    pub fn branch(&mut self, span: Span, arms: &[NodeId]) -> NodeId {
        self.add(span, Node::Branch(self.slice(arms)))
    }

    pub fn member(&mut self, span: Span, object: NodeId, name: &'a str) -> NodeId {
        self.add(span, Node::Member { object, name })
    }

    pub fn element(&mut self, of: NodeId, index: Option<usize>) -> NodeId {
        self.add(self.facts.span(of), Node::Element { of, index })
    }

    /// `object[key]`: a member when the key is a text, else an item.
    pub fn subscript(&mut self, span: Span, object: NodeId, key: NodeId) -> NodeId {
        match self.facts.node(key) {
            Node::Text(name) => self.member(span, object, name),
            Node::Constant(number) => self.add(span, Node::Element { of: object, index: number.parse().ok() }),
            _ => {
                let of = self.block(span, &[key, object]);
                let element = self.add(span, Node::Element { of, index: None });
                self.mark(element, Role::Keyed)
            }
        }
    }

    pub fn call(&mut self, span: Span, callee: NodeId, arguments: &[Argument<'a>]) -> NodeId {
        self.add(span, Node::Call { callee, arguments: self.slice(arguments), is_macro: false })
    }

    pub fn assign(&mut self, span: Span, target: NodeId, value: NodeId) -> NodeId {
        self.add(span, Node::Assign { target, value })
    }

    /// `target += value`. The target is read through a copy, since a node has one parent.
    pub fn append(&mut self, span: Span, target: NodeId, value: NodeId) -> NodeId {
        let before = self.reread(target);
        let joined = self.concat(span, &[before, value]);
        self.assign(span, target, joined)
    }

    fn reread(&mut self, place: NodeId) -> NodeId {
        let span = self.facts.span(place);
        match self.facts.node(place) {
            Node::Variable { name, .. } => self.variable(span, name),
            Node::Member { object, name } => {
                let object = self.reread(object);
                self.member(span, object, name)
            }
            Node::Element { of, index: index @ Some(_) } => {
                let of = self.reread(of);
                self.add(span, Node::Element { of, index })
            }
            _ => self.opaque(span, &[]),
        }
    }

    /// A generator's `yield`: the value is a result, and the function goes on.
    pub fn yields(&mut self, span: Span, value: NodeId) -> NodeId {
        let given = self.add(span, Node::Return(value));
        let arms = [self.mark(given, Role::Yields), self.opaque(span, &[])];
        self.branch(span, &arms)
    }

    pub fn variable(&mut self, span: Span, name: &'a str) -> NodeId {
        self.refer(span, name, self.scope, true)
    }

    /// A name that local variables cannot hide, such as the `fs` of Rust's `fs::write`.
    pub fn item(&mut self, span: Span, name: &'a str) -> NodeId {
        self.refer(span, name, self.scope, false)
    }

    /// The same, as it is seen from a scope that [`Self::scope`] gave earlier.
    pub fn item_in(&mut self, span: Span, name: &'a str, scope: usize) -> NodeId {
        self.refer(span, name, scope, false)
    }

    pub fn scope(&self) -> usize {
        self.scope
    }

    fn refer(&mut self, span: Span, name: &'a str, scope: usize, sees_locals: bool) -> NodeId {
        let node = self.add(span, Node::Variable { name, binding: None });
        self.references.push(Reference { node, scope, sees_locals });
        node
    }

    pub fn declare(&mut self, name: &'a str, visibility: Visibility) {
        let scope = match visibility {
            Visibility::File => 0,
            Visibility::Function => self.scopes[self.scope].function,
            Visibility::Block | Visibility::Onward => self.scope,
        };
        let visible_from = if visibility == Visibility::Onward { self.facts.nodes.len() + 1 } else { 0 };
        let declaration = Declaration { visible_from, binding: self.binding_in(scope) };
        let found = self.declarations.entry((scope, name)).or_default();
        if visibility == Visibility::Onward {
            found.push(declaration);
        } else if found.first().is_none_or(|first| first.visible_from != 0) {
            found.insert(0, declaration);
        }
    }

    fn binding_in(&mut self, scope: usize) -> Binding {
        self.facts.owners.push(self.scopes[scope].owner);
        Binding(self.facts.owners.len() as u32 - 1)
    }

    pub fn is_declared_here(&self, name: &'a str) -> bool {
        self.declarations.contains_key(&(self.scope, name))
    }

    pub fn is_top_level(&self) -> bool {
        self.scopes[self.scope].function == 0
    }

    /// Declares `name` and gives it `value`.
    pub fn define(&mut self, span: Span, name: &'a str, visibility: Visibility, value: NodeId) -> NodeId {
        self.declare(name, visibility);
        let target = self.variable(span, name);
        self.assign(span, target, value)
    }

    /// Gives a method or field to the type `owner`.
    pub fn define_member(&mut self, owner: &'a str, name: &'a str, value: NodeId) -> NodeId {
        let span = self.facts.span(value);
        let object = self.add(span, Node::Instance(owner));
        let target = self.member(span, object, name);
        self.assign(span, target, value)
    }

    /// Puts `value` in a variable that no source can name, so that a pattern may read it many times.
    pub fn temporary(&mut self, value: NodeId, statements: &mut Vec<NodeId>) -> Temporary {
        let temporary = Temporary { binding: self.binding_in(self.scope), span: self.facts.span(value) };
        let target = self.read(temporary);
        statements.push(self.assign(temporary.span, target, value));
        temporary
    }

    pub fn read(&mut self, temporary: Temporary) -> NodeId {
        self.add(temporary.span, Node::Variable { name: "", binding: Some(temporary.binding) })
    }

    pub fn empty_handler(&mut self, span: Span, code: String, is_catch_all: bool) {
        self.facts.empty_handlers.push(EmptyHandler { span, code, is_catch_all, is_picked_out: false });
    }

    pub fn open_scope(&mut self) {
        self.scopes.push(Scope { parent: Some(self.scope), ..self.scopes[self.scope] });
        self.scope = self.scopes.len() - 1;
    }

    pub fn close_scope(&mut self) {
        self.scope = self.scopes[self.scope].parent.unwrap_or(0);
    }

    /// Opens a function's scope and, if it has a name, its symbol.
    pub fn open_function(&mut self, span: Span, name: Option<&'a str>, is_public: bool) -> FunctionId {
        let id = FunctionId(self.facts.functions.len() as u32);
        let node = self.add(span, Node::Function(id));
        self.facts.functions.push(Function { name, parameters: Vec::new(), node, body: node, is_public, owner: None });
        self.open_scope();
        (self.scopes[self.scope].function, self.scopes[self.scope].owner) = (self.scope, Some(id));
        self.open_symbol(span, name);
        id
    }

    pub fn parameter(&mut self, span: Span, function: FunctionId, parameter: Parameter<'a>) -> NodeId {
        let parameters = &mut self.facts.functions[function.0 as usize].parameters;
        parameters.push(parameter);
        let index = parameters.len() - 1;
        self.add(span, Node::Parameter { function, index })
    }

    pub fn close_function(&mut self, function: FunctionId, statements: &[NodeId]) -> NodeId {
        let node = self.facts.function(function).node;
        let span = self.facts.span(node);
        self.facts.functions[function.0 as usize].body = self.block(span, statements);
        self.close_symbol(span);
        self.close_scope();
        node
    }

    pub fn open_symbol(&mut self, span: Span, name: Option<&str>) {
        self.facts.symbols.open(span, name);
    }

    pub fn close_symbol(&mut self, span: Span) {
        self.facts.symbols.close(span);
    }
}

/// A value put aside by [`Builder::temporary`].
#[derive(Clone, Copy)]
pub struct Temporary {
    binding: Binding,
    span: Span,
}
