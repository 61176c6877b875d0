//! `completions` and `man`: both are made from the definitions of the arguments.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Command;
use crate::console::Console;
use crate::exit::Failure;

#[derive(clap::Args)]
pub struct CompletionArgs {
    /// The shell that will read the script
    shell: Shell,
}

pub fn completions(args: &CompletionArgs, console: &Console) -> Result<(), Failure> {
    console
        .write(|out| clap_complete::generate(args.shell, &mut Command::command(), "gridwit", out))
}

/// One page with a section for each verb, rather than a page for each.
pub fn page(console: &Console) -> Result<(), Failure> {
    let mut command = Command::command().disable_help_subcommand(true);
    command.build();
    let render = |out: &mut Vec<u8>| -> std::io::Result<()> {
        let top = Man::new(command.clone());
        top.render_title(out)?;
        top.render_name_section(out)?;
        top.render_synopsis_section(out)?;
        for verb in command.get_subcommands() {
            let mut section = Vec::new();
            let page = Man::new(verb.clone());
            page.render_description_section(&mut section)?;
            page.render_synopsis_section(&mut section)?;
            page.render_options_section(&mut section)?;
            let section = String::from_utf8_lossy(&section)
                .replace(".SH DESCRIPTION\n", "")
                .replace(".SH ", ".SS ");
            out.extend_from_slice(
                format!(".SH \"GRIDWIT {}\"\n{section}", verb.get_name().to_uppercase()).as_bytes(),
            );
        }
        let codes = crate::exit::CODES.split_once('\n').map_or("", |(_, codes)| codes);
        out.extend_from_slice(format!(".SH \"EXIT STATUS\"\n.nf\n{codes}\n.fi\n").as_bytes());
        Ok(())
    };
    console.write(|out| render(out).expect("memory can be written"))
}
