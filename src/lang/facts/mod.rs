//! What every front end lowers a file to: a small tree of values and control flow, and its symbols.

pub mod roles;

use rustc_hash::FxHashMap;

use super::Language;
use crate::base::span::Span;
use crate::identity::symbol::Symbols;
use roles::{Role, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub(super) u32);

/// One declaration of a name. Two variables with the same name have different bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding(pub(super) u32);

/// An expression or a statement. Each node has one parent, and children are listed in the order they run.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    /// No value: `null`, `None`, `nil`, or a statement that does nothing.
    Nothing,
    /// A value that says nothing about the nodes that run to make it.
    Opaque(&'a [NodeId]),
    Text(&'a str),
    /// A number, `true` or `false`.
    Constant(&'a str),
    /// Without a binding, the name is global or comes from a glob import.
    Variable {
        name: &'a str,
        binding: Option<Binding>,
    },
    /// A module or one of its members, by its dotted name.
    Import(&'a str),
    /// A type of this file, or a value of it. Methods and fields are assignments to its members.
    Instance(&'a str),
    Parameter {
        function: FunctionId,
        index: usize,
    },
    Member {
        object: NodeId,
        name: &'a str,
    },
    /// One item of a list or tuple; without an index, any item or slice.
    Element {
        of: NodeId,
        index: Option<usize>,
    },
    Call {
        callee: NodeId,
        arguments: &'a [Argument<'a>],
        is_macro: bool,
    },
    /// A value made of parts: `+`, templates, format strings, flags joined by `|`.
    Concat(&'a [NodeId]),
    List(&'a [NodeId]),
    Record {
        type_name: Option<&'a str>,
        fields: &'a [Argument<'a>],
    },
    Function(FunctionId),
    Assign {
        target: NodeId,
        value: NodeId,
    },
    /// Its value is that of the last node.
    Block(&'a [NodeId]),
    /// Exactly one arm runs, and gives the value.
    Branch(&'a [NodeId]),
    Loop(NodeId),
    Try {
        body: NodeId,
        handlers: &'a [NodeId],
    },
    Return(NodeId),
    Throw(NodeId),
}

/// A call's argument or a record's field.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    pub name: Option<&'a str>,
    pub value: NodeId,
}

impl Argument<'_> {
    pub fn positional(value: NodeId) -> Self {
        Self { name: None, value }
    }
}

#[derive(Debug)]
pub struct Function<'a> {
    /// The last name it is bound to; a closure has none.
    pub name: Option<&'a str>,
    /// Without `self` or a receiver.
    pub parameters: Vec<Parameter<'a>>,
    pub node: NodeId,
    pub body: NodeId,
    /// Whether another file may call it.
    pub is_public: bool,
    /// The type that it is a method of, if it takes a value of that as its receiver.
    pub owner: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Parameter<'a> {
    pub name: Option<&'a str>,
    pub type_name: Option<&'a str>,
    pub default: Option<NodeId>,
    /// Its type as a name to resolve, where the language has types that say what a value is.
    pub declared: Option<NodeId>,
    pub takes: Takes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Takes {
    #[default]
    One,
    /// All further positional arguments.
    Rest,
    /// All further keywords.
    Keywords,
}

pub struct Facts<'a> {
    pub language: Language,
    pub(super) nodes: Vec<(Node<'a>, Span)>,
    pub root: NodeId,
    pub functions: Vec<Function<'a>>,
    /// Modules whose every name is in scope.
    pub glob_imports: Vec<&'a str>,
    pub(super) symbols: Symbols,
    /// Code that exists only for tests, in a file that also holds other code.
    pub(super) tests: Vec<Span>,
    /// The import statements. Sorted.
    pub(super) imports: Vec<Span>,
    pub empty_handlers: Vec<EmptyHandler>,
    /// By node. It may end before the nodes do.
    pub(super) roles: Vec<&'a [Role<'a>]>,
    /// For each binding, the function that declares it.
    pub(super) owners: Vec<Option<FunctionId>>,
    pub types: FxHashMap<&'a str, Type<'a>>,
}

/// An error handler that does nothing.
pub struct EmptyHandler {
    pub span: Span,
    /// The handler after the first statement that it guards, which is what tells it from others.
    pub code: String,
    pub is_catch_all: bool,
    /// Whether it picks out one error that is expected, and leaves the rest to another.
    pub is_picked_out: bool,
}

impl NodeId {
    pub const FIRST: Self = Self(0);

    /// Its place in a list with an item for each node.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl<'a> Facts<'a> {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'a> {
        self.nodes[id.0 as usize].0
    }

    /// The function that a variable belongs to; `None` at top level.
    pub fn owner(&self, binding: Binding) -> Option<FunctionId> {
        self.owners[binding.0 as usize]
    }

    pub fn roles(&self, id: NodeId) -> &[Role<'a>] {
        self.roles.get(id.index()).copied().unwrap_or_default()
    }

    pub fn has_role(&self, id: NodeId, role: Role<'a>) -> bool {
        self.roles(id).contains(&role)
    }

    /// The object and the key of `object[key]`, if the key is computed.
    pub fn keyed(&self, id: NodeId) -> Option<(NodeId, NodeId)> {
        let Node::Element { of, .. } = self.node(id) else { return None };
        let Node::Block(&[key, object]) = self.node(of) else { return None };
        self.has_role(id, Role::Keyed).then_some((object, key))
    }

    /// Whether the class extends one that is named as errors are.
    pub fn is_error(&self, class: &'a str) -> bool {
        self.ancestry(class).skip(1).any(|it| it.ends_with("Error") || it.ends_with("Exception"))
    }

    pub fn span(&self, id: NodeId) -> Span {
        self.nodes[id.0 as usize].1
    }

    /// Of those that have a name. Sorted.
    pub fn function_ends(&self) -> Vec<u32> {
        let mut ends: Vec<_> =
            self.functions.iter().filter(|it| it.name.is_some()).map(|it| self.span(it.node).end).collect();
        ends.sort_unstable();
        ends
    }

    pub fn function(&self, id: FunctionId) -> &Function<'a> {
        &self.functions[id.0 as usize]
    }

    /// The named things around `span`, joined by dots; `None` at top level.
    pub fn symbol_at(&self, span: Span) -> Option<&str> {
        self.symbols.at(span)
    }

    /// The class and then its bases, nearest first, as far as the file tells them.
    pub fn ancestry(&self, class: &'a str) -> impl Iterator<Item = &'a str> {
        let mut all = vec![class];
        (0..).map_while(move |next| {
            let class = *all.get(next)?;
            for base in self.types.get(class).into_iter().flat_map(|it| &it.bases) {
                if !all.contains(base) {
                    all.push(base);
                }
            }
            Some(class)
        })
    }

    /// The class in which the node is `super`, if it is that.
    pub fn super_of(&self, node: NodeId) -> Option<&'a str> {
        self.roles(node).iter().find_map(|it| if let roles::Role::Super(class) = it { Some(*class) } else { None })
    }

    pub fn is_test_code(&self, span: Span) -> bool {
        self.tests.iter().any(|test| test.contains(span))
    }

    pub fn import_around(&self, span: Span) -> Option<Span> {
        let before = &self.imports[..self.imports.partition_point(|import| import.start <= span.start)];
        before.last().copied().filter(|import| import.contains(span))
    }

    /// The name a variable or member is written with.
    pub fn written_name(&self, id: NodeId) -> Option<&'a str> {
        match self.node(id) {
            Node::Variable { name, .. } | Node::Member { name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn for_each_child(&self, id: NodeId, mut visit: impl FnMut(NodeId)) {
        match self.node(id) {
            Node::Nothing
            | Node::Text(_)
            | Node::Constant(_)
            | Node::Variable { .. }
            | Node::Import(_)
            | Node::Instance(_) => {}
            Node::Parameter { function, index } => {
                let Parameter { default, declared, .. } = self.function(function).parameters[index];
                default.into_iter().chain(declared).for_each(visit);
            }
            Node::Opaque(children)
            | Node::Concat(children)
            | Node::List(children)
            | Node::Block(children)
            | Node::Branch(children) => children.iter().copied().for_each(visit),
            Node::Member { object: child, .. }
            | Node::Element { of: child, .. }
            | Node::Loop(child)
            | Node::Return(child)
            | Node::Throw(child) => visit(child),
            Node::Call { callee, arguments, .. } => {
                visit(callee);
                arguments.iter().for_each(|argument| visit(argument.value));
            }
            Node::Record { fields, .. } => fields.iter().for_each(|field| visit(field.value)),
            Node::Function(function) => visit(self.function(function).body),
            Node::Assign { target, value } => [value, target].into_iter().for_each(visit),
            Node::Try { body, handlers } => {
                visit(body);
                handlers.iter().copied().for_each(visit);
            }
        }
    }
}
