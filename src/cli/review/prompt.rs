//! Lines that a person types and edits.

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::base::escape::printable;
use crate::base::problem::{Problem, Result};

pub(super) struct Prompt(DefaultEditor);

fn failure(cause: ReadlineError) -> Problem {
    Problem::new(
        format!("cannot read the terminal: {cause}"),
        "run this in another terminal; every answer so far is saved",
    )
}

impl Prompt {
    pub fn new() -> Result<Self> {
        DefaultEditor::new().map(Self).map_err(failure)
    }

    /// The up arrow brings back each of `earlier`, the last one first. `None` after Ctrl-C or Ctrl-D.
    pub fn ask(&mut self, question: &str, earlier: &[String]) -> Result<Option<String>> {
        self.0.clear_history().map_err(failure)?;
        earlier.iter().try_for_each(|line| self.0.add_history_entry(printable(line)).map(drop)).map_err(failure)?;
        match self.0.readline(&format!("{} ", printable(question))) {
            Ok(line) => Ok(Some(line.trim().to_owned())),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(cause) => Err(failure(cause)),
        }
    }
}
