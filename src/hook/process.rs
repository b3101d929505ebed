//! Runs a program that may hang, flood its output or leave children, and ends all of it.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

const MOST_OUTPUT_BYTES: usize = 1 << 20;
const POLL: Duration = Duration::from_millis(2);
/// A child that has left the process group can hold the pipes open for ever.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Finished {
    pub code: i32,
    pub out: Vec<u8>,
    pub err: Vec<u8>,
}

/// The index of a stream, and some of its bytes.
type Piece = (usize, Vec<u8>);

/// An error says what the program did, such as "timed out after 30 s".
pub fn run(command: &mut Command, input: Vec<u8>, timeout: Duration) -> Result<Finished, String> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|cause| format!("could not be started: {cause}"))?;
    let finished = watch(&mut child, input, timeout);
    end(&mut child);
    // It is dead by now, and this only collects it.
    let _ = child.wait();
    finished
}

fn watch(child: &mut Child, input: Vec<u8>, timeout: Duration) -> Result<Finished, String> {
    let lost = |cause: io::Error| format!("could not be watched: {cause}");
    let (sender, pieces) = mpsc::sync_channel(16);
    let stdin = child.stdin.take();
    // A program need not read its input.
    thread::Builder::new().spawn(move || stdin.map(|mut it| it.write_all(&input))).map_err(lost)?;
    forward(child.stdout.take(), 0, sender.clone()).and(forward(child.stderr.take(), 1, sender)).map_err(lost)?;
    let (started, mut streams, mut exited) = (Instant::now(), [Vec::new(), Vec::new()], None);
    let status = loop {
        let received = pieces.recv_timeout(POLL);
        let is_closed = received == Err(RecvTimeoutError::Disconnected);
        if let Ok((stream, bytes)) = received {
            streams[stream].extend(bytes);
        }
        if streams.iter().any(|it| it.len() > MOST_OUTPUT_BYTES) {
            return Err(format!("printed more than the limit of {} MiB", MOST_OUTPUT_BYTES >> 20));
        }
        match exited {
            Some((status, _)) if is_closed => break status,
            Some((status, at)) if Instant::elapsed(&at) > LAST_WORDS => break status,
            Some(_) => {}
            None => match child.try_wait().map_err(lost)? {
                Some(status) => {
                    end(child);
                    exited = Some((status, Instant::now()));
                }
                None if started.elapsed() > timeout => {
                    return Err(format!("timed out after {} s", timeout.as_secs_f64()));
                }
                None if is_closed => thread::sleep(POLL),
                None => {}
            },
        }
    };
    let [out, err] = streams;
    status.code().map(|code| Finished { code, out, err }).ok_or_else(|| format!("was ended by {status}"))
}

fn forward(pipe: Option<impl Read + Send + 'static>, stream: usize, sender: SyncSender<Piece>) -> io::Result<()> {
    let pump = move || {
        let (mut pipe, mut buffer) = (pipe?, vec![0; 1 << 16]);
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            sender.send((stream, buffer[..length].to_vec())).ok()?;
        }
        Some(())
    };
    thread::Builder::new().spawn(pump).map(drop)
}

/// Failing to end what has ended already is no error.
fn end(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    let _ = child.kill();
}
