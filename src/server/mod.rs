//! `seamlint server`: a language server over the same workspace and engine as `lint`.

mod actions;
mod client;
mod diagnostics;
mod folder;
mod navigation;
mod notifications;
mod positions;
mod requests;
mod uri;
mod view;
mod wire;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use client::Client;
use folder::{Done, Folder};
use jiff::Timestamp;
use jiff::civil::Date;
use lsp_server::{Message, Request};
use serde_json::{Value, json};
use view::View;

use crate::base::days::day_of;
use crate::base::problem::{Problem, Result};
use crate::lang::STACK_BYTES;

/// How often the settings on disk are looked at while nothing happens.
const IDLE: Duration = Duration::from_secs(1);

enum Event {
    Message(Message),
    Refusal(Value),
    Done(Box<Done>),
    End,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    stage: Stage,
    client: Client,
    folders: Vec<Folder>,
    /// The config that `--config` names.
    config: Option<PathBuf>,
    now: fn() -> Timestamp,
    /// The day of the last whole runs. Sanctions expire at its end.
    today: Date,
    /// Requests that wait for a whole run.
    waiting: Vec<Request>,
    /// What the editor has been told, by URI, and the buffers that it must be told of even so.
    published: BTreeMap<String, Vec<Value>>,
    touched: BTreeSet<String>,
    shown: Vec<(u8, String)>,
}

/// Serves until the editor says `exit` or leaves. `now` reads the clock.
pub fn run(config: Option<PathBuf>, now: fn() -> Timestamp) -> Result<u8> {
    let no_thread = |cause: String| Problem::new(format!("cannot start a thread: {cause}"), "allow more memory");
    // Whole runs have threads of their own, so that an edit never waits behind one.
    let builder = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).stack_size(STACK_BYTES);
    let background = builder.build().map_err(|cause| no_thread(cause.to_string()))?;
    let (sender, events) = mpsc::channel();
    listen(sender.clone()).map_err(|cause| no_thread(cause.to_string()))?;
    let (client, folders, waiting, published, touched, shown) = Default::default();
    let (stage, today) = (Stage::Starting, day_of(now()));
    let mut server = Server { stage, client, folders, config, now, today, waiting, published, touched, shown };
    loop {
        let pause = server.folders.iter().filter_map(|it| it.wait).filter(|it| !it.is_zero()).min();
        let first = events.recv_timeout(pause.unwrap_or(IDLE));
        let is_quiet = matches!(first, Err(RecvTimeoutError::Timeout));
        // All that has come is taken in first, so that of several edits only the last is judged.
        for event in first.into_iter().chain(events.try_iter()) {
            match event {
                Event::Message(Message::Notification(it)) if it.method == "exit" => return Ok(server.exit_code()),
                Event::End => return Ok(server.exit_code()),
                event => server.guarded(|it| it.take_in(event)),
            }
        }
        server.look_around(is_quiet);
        if !is_quiet {
            server.guarded(Server::publish);
        }
        for job in server.folders.iter_mut().filter_map(|it| it.job(server.config.as_deref(), server.today)) {
            let sender = sender.clone();
            background.spawn(move || drop(sender.send(Event::Done(Box::new(job.run(now))))));
        }
    }
}

fn listen(sender: Sender<Event>) -> std::io::Result<()> {
    let forward = move || {
        let mut input = std::io::stdin().lock();
        let events =
            std::iter::from_fn(|| wire::read(&mut input)).map(|it| it.map_or_else(Event::Refusal, Event::Message));
        events.chain([Event::End]).try_for_each(|it| sender.send(it).ok())
    };
    std::thread::Builder::new().spawn(forward).map(drop)
}

impl Server {
    fn exit_code(&self) -> u8 {
        u8::from(self.stage != Stage::ShutDown)
    }

    fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            self.client.show(diagnostics::ERROR, &Problem::crashed().to_string());
        }
    }

    fn take_in(&mut self, event: Event) {
        match event {
            Event::Message(Message::Request(request)) => self.respond(request, false),
            Event::Message(Message::Notification(it)) if self.stage == Stage::Serving => {
                self.heed(&it.method, &it.params)
            }
            Event::Refusal(refusal) => self.client.refuse(&refusal),
            Event::Done(done) => {
                self.folders
                    .iter_mut()
                    .find(|it| it.is_running(&done))
                    .into_iter()
                    .zip([*done])
                    .for_each(|(it, done)| it.take_in(done));
                std::mem::take(&mut self.waiting).into_iter().for_each(|it| self.respond(it, true));
            }
            Event::Message(_) | Event::End => {}
        }
    }

    fn look_around(&mut self, is_quiet: bool) {
        let today = day_of((self.now)());
        let is_new_day = std::mem::replace(&mut self.today, today) != today;
        for folder in &mut self.folders {
            folder.check_settings();
            if is_new_day || (is_quiet && folder.wait.is_some()) {
                folder.wait = Some(Duration::ZERO);
            }
        }
    }

    fn publish(&mut self) {
        self.folders.iter_mut().for_each(|it| it.catch_up(self.today));
        let (mut all, mut messages) = (BTreeMap::new(), Vec::new());
        for view in self.folders.iter().filter(|it| it.is_ready()).map(|it| View::new(it, &self.client, self.today)) {
            messages.extend(view.messages());
            for (path, diagnostics) in view.diagnostics() {
                let version = view.folder.buffers.get(&path).and_then(|it| it.version);
                all.entry(view.uri(&path)).or_insert((diagnostics, version));
            }
        }
        let before = std::mem::take(&mut self.published);
        for uri in before.keys().filter(|it| !all.contains_key(*it)) {
            self.client.notify("textDocument/publishDiagnostics", json!({ "uri": uri, "diagnostics": [] }));
        }
        for (uri, (diagnostics, version)) in all {
            if self.touched.remove(&uri) || before.get(&uri) != Some(&diagnostics) {
                let mut parameters = json!({ "uri": uri, "diagnostics": diagnostics });
                version.into_iter().for_each(|it| parameters["version"] = it.into());
                self.client.notify("textDocument/publishDiagnostics", parameters);
            }
            self.published.insert(uri, diagnostics);
        }
        messages
            .iter()
            .filter(|it| !self.shown.contains(it))
            .take(3)
            .for_each(|(severity, text)| self.client.show(*severity, text));
        self.shown = messages;
    }
}
