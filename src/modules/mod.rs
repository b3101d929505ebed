//! Where imports lead, and what the names that they bring in stand for. It reads only through [`Files`], and only what
//! it is asked about.

mod barrel;
mod edges;
mod full_names;
mod go;
mod go_package;
mod javascript;
mod names;
mod place;
mod prefilter;
mod python;
mod rust;

use std::sync::{Arc, OnceLock};

pub use edges::Edge;
pub use names::{Known, Resolver};
pub use place::{Place, distinct};

use crate::base::document::{Document, Location};
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::base::{encoding, paths};
use crate::files::{self, Files, View};
use crate::lang::outline::Outline;
use crate::lang::{Language, Unreadable, component, is_test_path, scripts};

/// What an import leads to.
#[derive(Clone, Debug)]
pub enum Target {
    File(Arc<str>),
    /// A Go package, or a namespace package of Python.
    Folder(Arc<str>),
    /// By its whole name: `pg/lib/client`, `os.path.join`.
    Outside(String),
    /// It should be the project's own, and is not there. It has the import as that is written.
    Unresolved(String),
    Unseen(Arc<Gap>),
}

/// A source file or a manifest that cannot be read.
#[derive(Debug)]
pub struct Gap {
    pub path: String,
    pub cause: String,
    pub at: Option<Location>,
}

type Seen<T> = Result<T, Arc<Gap>>;

impl Gap {
    pub fn in_source(path: &str, text: &str, Unreadable { cause, at }: Unreadable) -> Arc<Self> {
        Arc::new(Self { path: path.to_owned(), cause, at: at.map(|span| Document::new(path, text).at(span)) })
    }

    fn in_manifest(at: Location, cause: impl std::fmt::Display) -> Arc<Self> {
        Arc::new(Self { path: at.path().to_owned(), cause: cause.to_string(), at: Some(at) })
    }

    fn of(path: &str, problem: Problem) -> Arc<Self> {
        Arc::new(Self { path: path.to_owned(), cause: problem.message, at: problem.at })
    }
}

/// A source file, as other files see it.
#[derive(Debug)]
pub struct Unit {
    pub path: Arc<str>,
    pub language: Language,
    pub outline: Outline,
    /// Whether it is the tree's own text of the file, so that what is found in it holds for everyone.
    is_shared: bool,
}

impl Unit {
    /// `typed` is the path with the extension of the file's language, and `code` may be other than the tree's.
    pub fn of(path: &str, typed: &str, code: &str) -> Result<Self, Unreadable> {
        let language = Language::of_path(typed).ok_or_else(|| Unreadable::because("its language is not supported"))?;
        Ok(Self {
            path: path.into(),
            language: language.family(),
            outline: language.outline(typed, code)?,
            is_shared: false,
        })
    }
}

pub struct Modules {
    view: Arc<View>,
    /// Files that have been edited since the tree was first read.
    revised: Memo<String, Vec<u8>>,
    units: Memo<String, Seen<Arc<Unit>>>,
    documents: Memo<String, Option<Arc<Document>>>,
    edges: Memo<String, Seen<Arc<[Edge]>>>,
    /// What Rust's paths resolve to is needed for its edges.
    places: names::Known,
    /// The folders that may be projects, wherever they are in the tree.
    homes: OnceLock<Vec<String>>,
    javascript: OnceLock<javascript::Resolver>,
    python: python::Roots,
    go: go::Known,
    rust: rust::Known,
}

impl Modules {
    /// `root` is the folder that the run starts from.
    pub fn new(files: &Arc<dyn Files>, root: &str) -> Self {
        Self {
            view: Arc::new(View::new(Arc::clone(files), root)),
            revised: Memo::default(),
            units: Memo::default(),
            documents: Memo::default(),
            edges: Memo::default(),
            places: names::Known::default(),
            homes: OnceLock::new(),
            javascript: OnceLock::new(),
            python: python::Roots::default(),
            go: go::Known::default(),
            rust: rust::Known::default(),
        }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// Gives a file new bytes, and forgets what was read from the old. No run may be under way.
    pub fn revise(&self, path: &str, bytes: Vec<u8>) {
        self.revised.forget(path);
        self.revised.keep(path.to_owned(), bytes);
        self.units.forget(path);
        self.documents.forget(path);
        self.edges.forget(path);
        self.python.forget(path);
        self.places.clear();
        if Language::of_path(path) == Some(Language::Rust) {
            self.rust.forget_modules();
        }
    }

    pub fn bytes(&self, path: &str) -> Seen<Vec<u8>> {
        if let Some(bytes) = self.revised.known(path) {
            return Ok(bytes);
        }
        let mut bytes = Vec::new();
        let read = self.view.files.read(path, &mut bytes).and_then(|()| files::check_size(&bytes));
        read.map(|()| bytes).map_err(|cause| {
            Arc::new(Gap { path: path.to_owned(), cause: format!("it cannot be read: {cause}"), at: None })
        })
    }

    /// A file that a diagnostic points into.
    pub fn document(&self, path: &str) -> Option<Arc<Document>> {
        self.documents.get(path, || Some(Document::decode(path, &self.bytes(path).ok()?)))
    }

    pub fn unit(&self, path: &str) -> Seen<Arc<Unit>> {
        self.units.get(path, || outlined(path, &self.bytes(path)?).map(Arc::new))
    }

    /// A file's unit, if it has been read without fault.
    pub fn known_unit(&self, path: &str) -> Option<Arc<Unit>> {
        self.units.known(path)?.ok()
    }

    /// Keeps the outline that a caller has made from the tree's own text of a file.
    pub fn keep_outline(&self, path: &str, language: Language, outline: Outline) -> Arc<Unit> {
        let unit = Arc::new(Unit { path: path.into(), language: language.family(), outline, is_shared: true });
        self.units.keep(path.to_owned(), Ok(Arc::clone(&unit))).unwrap_or(unit)
    }

    /// Where a specifier leads. Rust has none: its paths are resolved name by name.
    fn target(&self, from: &Unit, specifier: &str) -> Target {
        match from.language {
            Language::JavaScript | Language::TypeScript => self.javascript().target(&from.path, specifier),
            Language::Python => self.python_target(&from.path, specifier),
            Language::Go => self.go_target(&from.path, specifier),
            Language::Rust | Language::Shell => Target::Outside(specifier.to_owned()),
        }
    }

    /// The paths of the files of this name, apart from those of tests' fixtures.
    fn manifests(&self, name: &str) -> impl Iterator<Item = String> {
        let is_fixture = |folder: &str| is_test_path(&format!("{folder}/x")) || paths::file_name(folder) == "testdata";
        let homes = self.homes.get_or_init(|| {
            let mut folders = self.view.folders("", &|folder| !is_fixture(folder));
            folders.retain(|it| {
                python::MANIFESTS.iter().chain(&["go.mod", "Cargo.toml"]).any(|name| self.view.has(it, name))
            });
            folders
        });
        homes.iter().map(move |it| paths::join(it, name)).filter(|it| self.view.is_file(it))
    }

    fn manifest(&self, path: &str) -> Seen<Option<Arc<Document>>> {
        self.view.manifest(path).map_err(|problem| Gap::of(path, problem))
    }

    fn javascript(&self) -> &javascript::Resolver {
        self.javascript.get_or_init(|| javascript::Resolver::new(&self.view))
    }
}

fn outlined(path: &str, bytes: &[u8]) -> Seen<Unit> {
    let typed = scripts::typed_path(path, bytes);
    let text = if scripts::not_written_code(&typed, bytes).is_some() { "".into() } else { encoding::decode(bytes) };
    let read = || Unit::of(path, &typed, &component::code_of(&typed, &text));
    let unit = crate::lang::unless_it_crashes(read).map_err(|it| Gap::in_source(path, &text, it));
    unit.map(|unit| Unit { is_shared: true, ..unit })
}

/// Whether an import of this file has imports and names of its own, unlike one of JSON or a style sheet.
pub fn is_source(path: &str) -> bool {
    Language::of_path(path).is_some_and(Language::has_facts)
}

/// The package that an outside name is in: `pg` for `pg/lib/client`, and `os` for `os.path`.
pub fn package_of(language: Language, name: &str) -> &str {
    match language {
        Language::JavaScript | Language::TypeScript => javascript::package_of(name),
        Language::Python | Language::Rust => name.split('.').next().unwrap_or(name),
        Language::Go | Language::Shell => name,
    }
}

fn parse_toml(document: &Arc<Document>) -> Seen<toml::Table> {
    toml::from_str(&document.text).map_err(|error| {
        Gap::in_manifest(
            document.at(error.span().unwrap_or(0..0)),
            format!("not valid TOML: {}", error.message().trim_end()),
        )
    })
}
