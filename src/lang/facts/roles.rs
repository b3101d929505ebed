//! What a node does beyond its kind. Most of it matters only to the taint core, which runs the code abstractly.

use super::NodeId;

/// A place that `break` or `continue` goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub(in crate::lang) u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role<'a> {
    /// Control goes to the end of the label's node, with this node's value.
    Jump(Label),
    /// A loop's test: it jumps unless its value is true.
    JumpUnless(Label),
    /// A loop's next item, of which there may be none.
    MayJump(Label),
    Target(Label),
    /// A block of tests and then a branch, whose arms they guard in order.
    Guards,
    /// `a || b`, as a branch: a later arm runs only after a false one.
    Or,
    /// `!a`.
    Not,
    /// An arm that goes on into the next.
    FallsThrough,
    /// A block of a `try` and what runs however that ends.
    Finally,
    /// A `try` whose handler takes every error.
    CatchesAll,
    /// The error that a handler takes.
    Caught,
    /// A `return` after which the function goes on.
    Yields,
    /// Code under a `cfg`, which may not be built.
    Perhaps,
    /// A statement that a `goto` may come to.
    Entered,
    /// An `async` block: a `return` in it ends only that.
    Apart,
    /// Go's `defer` and `go`: it may run as late as the function's end.
    Late,
    /// A deferred call, whose arguments are worked out at once.
    Early,

    /// `this` or `self`.
    Receiver,
    /// `super`, in a method of this class.
    Super(&'a str),
    /// `new F()`.
    New,
    /// A call that stands for reading a property.
    Getter,
    /// A function that runs when its member is assigned.
    Setter,
    /// `Point{1, 2}`, as a list: the fields of this type in order.
    Fields(&'a str),

    /// The zero value of a declared variable, which later code may fill through a pointer or a method.
    Fresh,
    /// An opaque node that has the value of its only child.
    Transparent,
    /// A name that a type alias stands for. Naming it there is no use of it.
    Alias,
    /// `export { a, b }`, or `export = a`.
    Exports,
    /// `text.parse::<T>()`, with the node that names `T`. That is in no tree.
    Parses(NodeId),
    /// It is declared or cast to be of the type with this dotted name, which may end in `MANY`.
    Typed(&'a str),
    /// A regular expression, with its source.
    Regex(&'a str),
    /// The same for one of its members: `options: { store: Store }`.
    TypedMember(&'a str, &'a str),
    /// A Go parameter or receiver that is no pointer.
    ByValue,
    /// Go's `table[key]`. Every copy of a map has the same items.
    MapItem,
    /// `&x`.
    Address,
    /// `*p`.
    Pointee,
    /// An item whose key is the first of its block; in a record, the key of the next field.
    Keyed,
    /// `...items`.
    Spread,
    /// A comprehension's item, of which its list has any number.
    Repeated,
    /// The keys of a loop's collection, rather than its values.
    Keys,
    /// The items from this index on.
    From(usize),
    /// The object without these members.
    Without(&'a [&'a str]),
    /// `delete x.y`.
    Deleted,
    /// The `err` or `ok` beside a call's result.
    Status,
    /// `Err(x)`, as a block that starts with `x`; or `bail!(x)`, as a throw.
    Failure,
    /// What the pattern `Err(e)` takes from its only child.
    FailureOf,
    /// What `?` or the pattern `Ok(x)` leaves.
    Success,
    /// `x?`, which returns a failure.
    Propagates,
    /// What the pattern of this variant is tried on.
    Variant(&'a str),
    /// A function, with the opaque node that holds its decorators.
    Decorated(NodeId),
    /// A call whose only argument is a template: ``tag`a${b}` ``.
    Tagged,
}

/// What a file says of one of its types.
#[derive(Debug, Default)]
pub struct Type<'a> {
    /// What it extends, or in Go embeds.
    pub bases: Vec<&'a str>,
    /// In order, each with its type's name.
    pub fields: Vec<(&'a str, Option<&'a str>)>,
    /// Whether Python makes it a constructor that takes them in that order, as for a dataclass.
    pub is_record: bool,
}
