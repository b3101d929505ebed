//! An import rule as it is written.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Boundary {
    /// The importers, as in `include`. The default is every file.
    #[schemars(with = "Option<Vec<String>>")]
    pub from: Option<Vec<Spanned<String>>>,
    /// What they may not import: paths of the project, and outside packages as `pkg:NAME`.
    #[schemars(with = "Vec<String>")]
    pub deny: Vec<Spanned<String>>,
    /// Exceptions, written in the same way.
    #[schemars(with = "Vec<String>")]
    pub allow: Vec<Spanned<String>>,
    /// The only files outside `from` that they may import.
    #[schemars(with = "Option<Vec<String>>")]
    pub only: Option<Vec<Spanned<String>>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "ImportFields")]
pub struct Fields {
    pub boundaries: Vec<Boundary>,
    /// From the top down. None imports a layer above it, nor another path of its own layer.
    #[schemars(with = "Vec<Layer>")]
    pub layers: Vec<Spanned<Layer>>,
    /// Each import that lies on a cycle is a site.
    pub cycles: bool,
    /// An import is a site too if it leads to a breach through files outside the rule's paths.
    pub transitive: bool,
    /// Imports that do not count.
    pub ignore: Vec<Ignored>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a layer is a path, or a list of paths")]
pub enum Layer {
    One(String),
    Siblings(Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Ignored {
    TypeOnly,
    Dynamic,
    InFunction,
}
