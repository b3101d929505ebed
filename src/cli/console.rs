//! Standard output and standard error.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::ColorChoice;

use crate::base::escape::{defused, printable};
use crate::base::problem::{Problem, Result};
use crate::report::{self, Screen};

pub struct Console {
    pub screen: Screen,
    error_screen: Screen,
}

impl Console {
    pub fn new(choice: ColorChoice) -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let is_forced = ["FORCE_COLOR", "CLICOLOR_FORCE"].into_iter().filter_map(variable).any(|value| value != "0");
        let screen = |is_terminal: bool| {
            let measured =
                terminal_size::terminal_size().filter(|_| is_terminal).map(|(width, _)| usize::from(width.0));
            let width = variable("COLUMNS").and_then(|columns| columns.parse().ok()).or(measured).unwrap_or(120);
            let suits = is_forced || (is_terminal && variable("TERM").as_deref() != Some("dumb"));
            let has_color = choice == ColorChoice::Always
                || (choice == ColorChoice::Auto && variable("NO_COLOR").is_none() && suits);
            Screen { has_color, width: width.clamp(24, 1_000) }
        };
        Self { screen: screen(io::stdout().is_terminal()), error_screen: screen(io::stderr().is_terminal()) }
    }

    /// A reader that has left is no error, and changes no exit code.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match flushed(write) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Problem::new(
                format!("cannot write the output: {cause}"),
                "check where it is sent, and the free space",
            )),
            _ => Ok(()),
        }
    }

    /// Lines that may hold users' text.
    pub fn say(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        self.write(|out| write_lines(out, lines))
    }

    /// As [`Self::say`], for text that is about to be deleted: it is an error if nobody reads it.
    pub fn record(&self, lines: Vec<String>) -> Result<()> {
        flushed(|out| write_lines(out, lines)).map_err(|cause| {
            let help =
                "nothing was changed, since a reason is printed before it goes; let the output be read to its end";
            Problem::new(format!("cannot write the output: {cause}"), help)
        })
    }

    /// A line beside the output. If standard error is gone, there is nobody left to tell.
    pub fn aside(&self, line: &str) {
        let _ = writeln!(io::stderr(), "{}", defused(&printable(line)));
    }

    /// Runs `work`. If it takes long and standard error is a terminal, shows how many files it has read.
    pub fn with_progress<T>(&self, files: &AtomicUsize, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return work();
        }
        std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let (mut wait, mut shown) = (Duration::from_millis(700), 0);
                while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    let line = format!("checking: {} files", files.load(Ordering::Relaxed));
                    let _ = write!(io::stderr(), "\r{line}");
                    (wait, shown) = (Duration::from_millis(100), line.len());
                }
                if shown > 0 {
                    let _ = write!(io::stderr(), "\r{:shown$}\r", "");
                }
            });
            work()
        })
    }

    pub fn problems(&self, problems: &[Problem], shown: &dyn Fn(&str) -> String) {
        for problem in problems {
            let _ = writeln!(io::stderr(), "{}", defused(&report::pretty_problem(problem, shown, self.error_screen)));
        }
    }
}

fn flushed(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush())
}

fn write_lines(out: &mut dyn Write, lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    lines.into_iter().try_for_each(|line| writeln!(out, "{}", defused(&printable(line.as_ref()))))
}
