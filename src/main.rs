use std::process::ExitCode;

/// Parsing is mostly small allocations, which this makes markedly faster than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // A panic has printed its message by now, and must end as "could not judge".
    ExitCode::from(std::panic::catch_unwind(|| seamlint::run(std::env::args_os())).unwrap_or(2))
}
