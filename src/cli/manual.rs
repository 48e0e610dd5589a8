//! Shell completions and the man page, both made from the command line's grammar.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::arguments::Arguments;

const PROGRAM: &str = "clausoku";

/// Into memory, because the crate panics if it cannot write.
pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), PROGRAM, &mut script);
    script
}

/// One page, with a subsection for each command where the crate would have a page for each.
pub fn man_page(out: &mut dyn Write) -> io::Result<()> {
    let program = Arguments::command();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    writeln!(out, ".SH COMMANDS")?;
    for command in program.get_subcommands() {
        let named = command.clone().bin_name(format!("{PROGRAM} {}", command.get_name()));
        let (subpage, mut sections) = (Man::new(named.disable_help_flag(true)), Vec::new());
        subpage.render_synopsis_section(&mut sections)?;
        subpage.render_description_section(&mut sections)?;
        if command.get_arguments().next().is_some() {
            subpage.render_options_section(&mut sections)?;
        }
        subpage.render_extra_section(&mut sections)?;
        writeln!(out, ".SS {}", command.get_name())?;
        for line in String::from_utf8_lossy(&sections).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    page.render_options_section(out)?;
    let mut notes = Vec::new();
    page.render_extra_section(&mut notes)?;
    write!(out, "{}", String::from_utf8_lossy(&notes).replace(".SH EXTRA", ".SH NOTES"))
}
