//! Library models: what standard functions do with the values that they are given.

/// How a function of a language's standard library passes values on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// The result is the receiver, or a function's first argument: `x.clone()`, `str(x)`.
    Same,
    /// The result is the receiver or the first argument: `x.unwrap_or(y)`.
    Either,
    /// The result is built from the receiver and the arguments, in order: `path.join(a, b)`.
    Joins,
    /// The result is the receiver with some text changed: `x.replace(a, b)`.
    Rewrites,
    /// The receiver or first argument is a text whose holes the others fill: `fmt.Sprintf`.
    Fills,
    /// The result is a path with the argument as its extension: `x.with_extension("json")`.
    Extends,
    /// A callback gets the receiver or its items, and gives the result: `x.map(f)`.
    Maps,
    /// The arguments are added to the receiver: `x.push(y)`.
    Collects,
}

pub struct Library {
    /// By resolved name, such as `path.join`.
    pub function: fn(&str) -> Option<Model>,
    /// By the method's name alone, since receivers' types are not known.
    pub method: fn(&str) -> Option<Model>,
}
