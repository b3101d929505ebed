use crate::kit::*;
impl From<Command> for std::process::Command { fn from(_: Command) -> Self { todo!() } }
fn look(app: &App) {
    Command::new();
    app.log.is_some();
    app.logs.len();
    app.clients.get("a");
}

