//! `seamlint completions`, `schema` and `man`.

use clap::CommandFactory;

use super::{Cli, Console};
use crate::base::problem::Result;
use crate::cli::schema;
use crate::report;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum File {
    Config,
    Rule,
    Register,
}

pub fn completions(console: &Console, shell: clap_complete::Shell) -> Result<u8> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "seamlint", &mut script);
    console.write(|out| out.write_all(&script)).map(|()| 0)
}

pub fn schema(console: &Console, file: File) -> Result<u8> {
    let schema = match file {
        File::Config => schema::config(),
        File::Rule => schema::rule(),
        File::Register => schema::register(),
    };
    console.write(|out| report::write_json(&schema, out)).map(|()| 0)
}

/// One page, with every command's own options after the list of commands.
pub fn manual(console: &Console) -> Result<u8> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    let write = |out: &mut dyn std::io::Write| {
        let page = clap_mangen::Man::new(cli.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        page.render_options_section(out)?;
        for command in cli.get_subcommands_mut() {
            let help =
                command.clone().bin_name(format!("seamlint {}", command.get_name())).term_width(76).render_help();
            let lines: Vec<_> =
                help.to_string().lines().map(|line| format!("\\&{}", line.replace('\\', "\\e"))).collect();
            writeln!(out, ".SH \"SEAMLINT {}\"\n.nf\n{}\n.fi", command.get_name().to_uppercase(), lines.join("\n"))?;
        }
        page.render_extra_section(out)
    };
    console.write(write).map(|()| 0)
}
