//! `seamlint gate`.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::Session;
use crate::base::problem::{Problem, Result};
use crate::base::{encoding, text};
use crate::check::phrase::Persona;
use crate::gate::{self, MOST_MESSAGE_BYTES, Objection, Rules};
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The message [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "pretty")]
    format: Format,
    /// Stay up, and answer each line of {"text": ..., "to": ..., "id": ...} with a line of JSON
    #[arg(long)]
    jsonl: bool,
    /// A recipient, for rules that apply only to some
    #[arg(long, value_name = "WHO")]
    to: Vec<String>,
    /// The name that the agent works under
    #[arg(long, value_name = "NAME")]
    first_name: Option<String>,
    /// The internal name of one of its sessions
    #[arg(long = "peer", value_name = "NAME")]
    peers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    #[value(alias = "concise")]
    Pretty,
    Json,
}

/// Room for a message at its limit in UTF-16, or with its characters escaped.
const MOST_INPUT_BYTES: u64 = 6 * MOST_MESSAGE_BYTES as u64;

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let persona = Persona { first_name: arguments.first_name.clone(), peers: arguments.peers.clone() };
    let name = arguments.file.as_ref().map_or("standard input".into(), |file| file.to_string_lossy());
    let unreadable = |cause: io::Error| Problem::unreadable(&name, &cause);
    let open = || -> Result<Box<dyn Read>> {
        match arguments.file.as_ref().filter(|file| file.as_os_str() != "-") {
            Some(file) => Ok(Box::new(std::fs::File::open(file).map_err(unreadable)?)),
            None => Ok(Box::new(io::stdin())),
        }
    };
    if arguments.jsonl {
        let rules = session.gate_rules()?;
        return serve(session, BufReader::new(open()?), &persona, &arguments.to, rules);
    }
    let checked = session.gate_rules().and_then(|rules| {
        let mut bytes = Vec::new();
        open()?.take(MOST_INPUT_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        gate::check(&rules, &persona, &encoding::decode(&bytes), &arguments.to)
    });
    if arguments.format == Format::Json {
        session.console.write(|out| report::write_json(&answer(&checked), out))?;
    } else if let Ok(objections) = &checked {
        session.console.say(lines(objections))?;
    }
    session.show(checked.as_ref().err().cloned().as_slice());
    Ok(exit_code(&checked))
}

/// Answers until the input ends. The exit code is the worst of the answers.
fn serve(
    session: &Session,
    mut input: impl BufRead,
    persona: &Persona,
    recipients: &[String],
    rules: Rules,
) -> Result<u8> {
    let unreadable = |cause: io::Error| Problem::unreadable("the messages", &cause);
    let (mut worst, mut kept) = (0, Some(rules));
    let mut line = Vec::new();
    while input.by_ref().take(MOST_INPUT_BYTES).read_until(b'\n', &mut line).map_err(unreadable)? > 0 {
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(unreadable)?;
        }
        if !line.trim_ascii().is_empty() {
            let request = serde_json::from_str::<Value>(&encoding::decode(&line)).unwrap_or_default();
            let checked = parse_request(&request, recipients).and_then(|(message, to)| {
                // A peer that was started since the last message must be known.
                let rules = session.gate_rules_now(kept.take())?;
                gate::check(kept.insert(rules), persona, message, &to)
            });
            let mut answer = answer(&checked);
            answer["id"] = request.get("id").cloned().unwrap_or_default();
            session.console.write(|out: &mut dyn Write| {
                writeln!(out, "{}", crate::base::escape::printable_json(&answer.to_string()))
            })?;
            worst = worst.max(exit_code(&checked));
        }
        line.clear();
    }
    Ok(worst)
}

fn parse_request<'a>(request: &'a Value, recipients: &[String]) -> Result<(&'a str, Vec<String>)> {
    let wrong = || Problem::new("this line is not a message", r#"send {"text": "...", "to": ["..."]} on one line"#);
    let message = request.get("text").or(request.get("message")).unwrap_or(request).as_str().ok_or_else(wrong)?;
    let to = match request.get("to") {
        None | Some(Value::Null) => recipients.to_vec(),
        Some(Value::String(one)) => vec![one.clone()],
        Some(several) => serde_json::from_value(several.clone()).map_err(|_| wrong())?,
    };
    Ok((message, to))
}

fn exit_code(checked: &Result<Vec<Objection>>) -> u8 {
    checked.as_ref().map_or(2, |objections| u8::from(!objections.is_empty()))
}

fn answer(checked: &Result<Vec<Objection>>) -> Value {
    let decision = ["pass", "block", "error"][usize::from(exit_code(checked))];
    let error = checked.as_ref().err().map(Problem::to_string);
    json!({ "version": 1, "decision": decision, "findings": checked.as_deref().unwrap_or_default(), "error": error })
}

fn lines(objections: &[Objection]) -> Vec<String> {
    let line = |it: &Objection| {
        it.line.zip(it.column).map_or(it.to_string(), |(line, column)| format!("{line}:{column}: {it}"))
    };
    let last = match objections.len() {
        0 => "ok: the message may be sent".to_owned(),
        found => format!("blocked: {}; rewrite the message and check it again", text::count(found, "finding")),
    };
    objections.iter().map(line).chain([last]).collect()
}
