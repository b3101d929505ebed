//! Why a file is not judged.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    Excluded,
    ExcludedByRule,
    NotIncluded,
    Test,
    RuleOff,
    Ignored,
    Dependencies,
    VirtualEnvironment,
    Minified,
    /// It has TypeScript's extension, and is a Qt translation or a video.
    NotCode,
    Binary,
    Link,
    Special,
    Worktree,
    NestedProject,
    Sparse,
    MissingSubmodule,
    /// It might be a script, and its first line cannot be read.
    Unreadable,
    /// It has a shebang, and an extension that may mean a template or a backup.
    UnknownScript,
    OtherType,
    SeamlintFile,
    NoReport,
}

impl Omission {
    /// Whether a config asks for it, or it follows from a rule's own scope. All others are seamlint's guesses.
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Excluded | Self::ExcludedByRule | Self::NotIncluded | Self::Test | Self::RuleOff)
    }

    /// Whether git holds the file and the disk does not.
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Sparse | Self::MissingSubmodule)
    }
}

/// It completes "the file is ...".
impl std::fmt::Display for Omission {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Self::Excluded => "named by `exclude`",
            Self::ExcludedByRule => "named by the rule's `exclude`",
            Self::NotIncluded => "outside the rule's `include`",
            Self::Test => "a test, which the rule skips",
            Self::RuleOff => "under a rule that is switched off",
            Self::Ignored => "named by a .gitignore",
            Self::Dependencies => "a folder of dependencies",
            Self::VirtualEnvironment => "a Python virtual environment",
            Self::Minified => "minified",
            Self::NotCode => "XML or video, not TypeScript",
            Self::Binary => "binary",
            Self::Link => "a symbolic link",
            Self::Special => "not a regular file",
            Self::Worktree => "another worktree",
            Self::NestedProject => "in a nested project, which has its own registers",
            Self::Sparse => "not checked out: this is a sparse checkout",
            Self::MissingSubmodule => "not checked out: its submodule is missing",
            Self::Unreadable => "unreadable, so it is not known whether it is a script",
            Self::UnknownScript => "a script under an extension that is not its language's",
            Self::OtherType => "not a file that the rule reads",
            Self::SeamlintFile => "one of seamlint's own files",
            Self::NoReport => "the register of a linter whose report was not given",
        })
    }
}
