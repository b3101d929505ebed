//! The contents of files that git holds.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::MOST_FILE_BYTES;
use super::git::Git;

/// Reads objects through one git process, which starts with the first.
pub(super) struct Blobs {
    git: Git,
    running: Option<(Child, BufReader<ChildStdout>)>,
}

impl Blobs {
    pub fn new(git: Git) -> Self {
        Self { git, running: None }
    }

    pub fn read(&mut self, object: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.running.is_none() {
            let mut git =
                self.git.command(&["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            self.running = git.stdout.take().map(|answers| (git, BufReader::new(answers)));
        }
        let Some((Child { stdin: Some(questions), .. }, answers)) = &mut self.running else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        questions.write_all(format!("{object}\n").as_bytes())?;
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let size = header.trim_end().rsplit(' ').next().and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("git does not have its object {object}")))?;
        bytes.clear();
        let kept = answers.by_ref().take(size.min(MOST_FILE_BYTES as u64 + 1)).read_to_end(bytes)? as u64;
        // A line end follows the object.
        let rest = size - kept + 1;
        if io::copy(&mut answers.by_ref().take(rest), &mut io::sink())? < rest {
            Err(io::ErrorKind::UnexpectedEof.into())
        } else {
            Ok(())
        }
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        if let Some((mut git, answers)) = self.running.take() {
            drop(answers);
            // Waiting closes its input, which ends it. It has nothing more to say.
            let _ = git.wait();
        }
    }
}
