//! JavaScript and TypeScript, resolved by `oxc_resolver` in a tree that has workspaces linked and nothing built.

mod packages;
mod tree;

use std::sync::{Arc, LazyLock};

use oxc_resolver::{ResolveError, ResolveOptions, ResolverGeneric, TsConfig, TsconfigDiagnostic, TsconfigDiscovery};
use regex::bytes::Regex;
use tree::Tree;

use super::{Gap, Seen, Target};
use crate::base::memo::Memo;
use crate::base::paths;
use crate::base::wildcard::is_like;
use crate::files::View;

/// Code comes before its declarations.
const EXTENSIONS: [&str; 13] =
    [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".vue", ".svelte", ".astro", ".json", ".d.ts"];
/// What a specifier's extension may stand for.
const SOURCES: [(&str, &[&str]); 4] = [
    (".js", &[".ts", ".tsx", ".js", ".jsx", ".d.ts"]),
    (".jsx", &[".tsx", ".jsx", ".ts"]),
    (".mjs", &[".mts", ".mjs", ".d.mts"]),
    (".cjs", &[".cts", ".cjs", ".d.cts"]),
];

/// Every specifier, unless `require` goes by another name, and some strings that are none.
static SPECIFIER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(?-u)(?:from|import|require\w*)[\s(]*(?:/\*[^*]*\*+(?:[^*/][^*]*\*+)*/\s*|//.*\s*)*["'`][^"'`\s]+"#)
        .ok()
});

static EXTENDS: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?-u)"extends"\s*:\s*(?:"[^"]*"|\[[^\]]*\])"#).ok());

pub(super) struct Resolver {
    tree: Arc<Tree>,
    /// For code, and then for what only has types.
    by_conditions: [ResolverGeneric<tree::Shared>; 2],
    /// By the importer's folder, its tsconfig and the specifier.
    targets: Memo<(String, usize, String), Target>,
}

pub(super) fn package_of(specifier: &str) -> &str {
    let scoped = usize::from(specifier.starts_with('@') || specifier.starts_with("jsr:@"))
        + 2 * usize::from(specifier.contains("://"));
    specifier.match_indices('/').nth(scoped).map_or(specifier, |(end, _)| &specifier[..end])
}

impl Resolver {
    pub fn new(view: &Arc<View>) -> Self {
        let texts = |all: &[&str]| all.iter().map(|it| (*it).to_owned()).collect::<Vec<_>>();
        let options = |conditions: &[&str]| ResolveOptions {
            tsconfig: Some(TsconfigDiscovery::Auto),
            condition_names: texts(conditions),
            extensions: texts(&EXTENSIONS),
            extension_alias: SOURCES.iter().map(|(written, meant)| ((*written).to_owned(), texts(meant))).collect(),
            main_fields: texts(&["source", "module", "main", "types"]),
            symlinks: false,
            node_path: false,
            ..ResolveOptions::default()
        };
        let tree = Arc::new(Tree::new(view));
        let code = ResolverGeneric::new_with_file_system(
            tree::Shared(Some(Arc::clone(&tree))),
            options(&["source", "node", "import", "require"]),
        );
        let types = code.clone_with_options(options(&["types", "browser", "svelte", "development"]));
        Self { tree, by_conditions: [code, types], targets: Memo::default() }
    }

    pub fn target(&self, from: &str, specifier: &str) -> Target {
        let plain = ["node:", "npm:"].into_iter().find_map(|it| specifier.strip_prefix(it));
        if plain.is_some() || package_of(specifier).contains(':') {
            return Target::Outside(plain.unwrap_or(specifier).to_owned());
        }
        let config = match self.config(from) {
            Ok(config) => config,
            Err(gap) => return Target::Unseen(gap),
        };
        let key = (
            paths::parent(from).to_owned(),
            config.as_ref().map_or(0, |it| Arc::as_ptr(it) as usize),
            specifier.to_owned(),
        );
        self.targets.get(&key, || self.resolve(from, specifier, config.as_deref()).unwrap_or_else(Target::Unseen))
    }

    /// A base that is installed or generated is passed over. One that is broken, or gone from the tree, is an error.
    fn config(&self, from: &str) -> Seen<Option<Arc<TsConfig>>> {
        let config = self.by_conditions[0]
            .find_tsconfig(tree::outward(from))
            .or_else(|error| self.fault(&error).map(|()| None))?;
        if let Some(path) = self.tree.in_cycles.get() {
            let cause = "its `references` lead back to it in too many ways, and TypeScript allows none".to_owned();
            return Err(Arc::new(Gap { path: path.clone(), cause, at: None }));
        }
        config
            .iter()
            .flat_map(|it| it.diagnostics())
            .try_for_each(|it| self.fault(&it.error).and_then(|()| self.lost_base(it)))
            .map(|()| config)
    }

    fn lost_base(&self, TsconfigDiagnostic { path, error, .. }: &TsconfigDiagnostic) -> Seen<()> {
        let view = &self.tree.view;
        let ResolveError::TsconfigNotFound(missing) = error else { return Ok(()) };
        let (Some(base), Some(path)) = (tree::inward(missing).filter(|_| missing.is_absolute()), tree::inward(path))
        else {
            return Ok(());
        };
        let is_generated = base.split('/').any(|it| it.starts_with('.')) || view.would_hide(&base);
        let Some(document) = view.manifest(&path).ok().flatten().filter(|_| !is_generated) else { return Ok(()) };
        // A project that it refers to has no say in this one's imports.
        let named = EXTENDS
            .iter()
            .flat_map(|it| it.find_iter(document.text.as_bytes()))
            .find(|it| memchr::memmem::find(it.as_bytes(), paths::stem(&base).as_bytes()).is_some());
        named.map_or(Ok(()), |it| {
            Err(Gap::in_manifest(document.at(it.range()), format!("it extends {base}, which is not there")))
        })
    }

    /// An error if it is a manifest that is at fault.
    fn fault(&self, error: &ResolveError) -> Seen<()> {
        let (path, line, cause) = match error {
            ResolveError::TsconfigLoadFailed { path, source } => {
                self.fault(source)?;
                (path, 1, source.to_string())
            }
            ResolveError::Json(it) => (
                &it.path,
                it.line,
                format!("not valid JSON: {}", it.message.split(" at line ").next().unwrap_or_default()),
            ),
            ResolveError::InvalidPackageConfig(path) => {
                (path, 1, "its `exports` mixes paths and conditions".to_owned())
            }
            _ => return Ok(()),
        };
        let Some((path, _)) = tree::inward(path).and_then(|it| self.tree.real(&it)) else { return Ok(()) };
        match self.tree.view.manifest(&path).map_err(|problem| Gap::of(&path, problem))? {
            Some(document) => Err(Gap::in_manifest(document.at(document.line(line.max(1)).unwrap_or(0..0)), cause)),
            None => Ok(()),
        }
    }

    fn resolve(&self, from: &str, specifier: &str, config: Option<&TsConfig>) -> Seen<Target> {
        let (folder, name) = (paths::parent(from), package_of(specifier));
        let is_relative = specifier.starts_with('.');
        let above = self.tree.packages.above(folder)?;
        let linked = above.iter().find_map(|it| it.links.get(name));
        // A bundler's entry points need not be where their sources are, and `/src/a` is from a web app's own folder.
        let home = linked.or(above.first().map(|it| &it.folder).filter(|_| name.is_empty()));
        let guesses = home.into_iter().flat_map(|it| {
            ["", "/src"].map(|src| format!("./{}{src}{}", paths::route(folder, it), &specifier[name.len()..]))
        });
        let tries = [(0, specifier.to_owned()), (1, specifier.to_owned())]
            .into_iter()
            .take(if linked.is_some() || name.starts_with('#') { 2 } else { 1 });
        for (index, tried) in tries.chain(guesses.map(|it| (0, it.replace(".//", "./")))) {
            match self.by_conditions[index].resolve_file(tree::outward(from), &tried) {
                Ok(found) => {
                    let Some((path, _)) = tree::inward(found.path()).and_then(|it| self.tree.real(&it)) else {
                        continue;
                    };
                    let source = (!is_relative).then(|| self.tree.source_of(&path)).flatten();
                    return Ok(Target::File(source.unwrap_or(path).into()));
                }
                // `"#fetch": "node-fetch"`.
                Err(ResolveError::NotFound(other)) if name.starts_with('#') && is_package_name(&other) => {
                    return Ok(Target::Outside(other));
                }
                Err(error) => self.fault(&error)?,
            }
        }
        let aliases = config.and_then(|it| it.compiler_options.paths.as_ref());
        let is_alias = aliases.into_iter().flat_map(|it| it.iter()).any(|(pattern, places)| {
            pattern != "*"
                && is_like(pattern, specifier)
                && places.iter().all(|it| it.iter().all(|it| it != "node_modules"))
        });
        let is_declared = above.iter().any(|it| it.dependencies.contains(name));
        let is_own = linked.is_some() || !is_package_name(name) || (is_alias && !is_declared);
        Ok(if is_own { Target::Unresolved(specifier.to_owned()) } else { Target::Outside(specifier.to_owned()) })
    }

    pub fn may_import(&self, file: &str, bytes: &[u8], modules: &[String]) -> bool {
        let may_be = |written: &&str| {
            // It may name a folder above the module, whose `package.json` leads there.
            let stem = paths::stem(written);
            !written.starts_with('.')
                || written.ends_with(['.', '/'])
                || modules.len() > 16
                || modules.iter().any(|it| it.contains(stem))
        };
        specifiers(bytes).filter(may_be).any(|it| matches!(self.target(file, it), Target::File(it) if modules.binary_search_by(|module| module.as_str().cmp(&it)).is_ok()))
    }
}

pub(super) fn specifiers(bytes: &[u8]) -> impl Iterator<Item = &str> {
    let found = SPECIFIER.iter().flat_map(|it| it.find_iter(bytes));
    found.filter_map(|it| std::str::from_utf8(it.as_bytes().rsplit(|byte| b"\"'`".contains(byte)).next()?).ok())
}

/// `@/db`, `~/db`, `#db` and `$lib` can only be aliases.
fn is_package_name(name: &str) -> bool {
    name.strip_prefix('@').unwrap_or(name).starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
}
