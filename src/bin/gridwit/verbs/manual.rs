//! `completions` and `man`: both are made from the definitions of the arguments.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Command;
use crate::console::Console;
use crate::exit::Failure;

const DESCRIPTION: &str = r".SH DESCRIPTION
A file holds any number of cases of one puzzle, which is recognised from it.
Without a file, standard input is read.
.TP
.B jigsaw
Can the pieces fill the rectangle?
A case is \fIrows columns\fR, and for each piece four letters for its top, right, bottom and left:
F flat, O jut, I cavity. The file ends with 0 0.
.TP
.B maze
Is there a path from S to D of exactly T steps that enters no cell twice?
A case is \fIrows columns T\fR and the rows, with . for floor and X for a wall.
The file ends with 0 0 0.
.TP
.B rooks
In how many ways can k rooks stand on the usable cells, no two in one row or column?
A case is \fIn k\fR or \fIrows columns k\fR, and the rows, with # for a usable cell and . for any other.
The file ends with \-1 \-1.
.SH EXAMPLE
.nf
echo \(aq2 4 7  S..D ....\(aq | gridwit solve
.fi
";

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
        out.extend_from_slice(DESCRIPTION.as_bytes());
        for verb in command.get_subcommands() {
            let mut section = Vec::new();
            let page = Man::new(verb.clone());
            page.render_description_section(&mut section)?;
            let usage = verb.clone().render_usage().to_string().replace('-', "\\-");
            section.extend_from_slice(format!(".PP\n{usage}\n").as_bytes());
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
