//! Help made from the flags themselves: `--help`, `yose completions` and `yose manual`.

use std::path::PathBuf;

use clap::Command;

use super::{Failure, print};
use crate::files;

/// Whether the shared flag with this id does anything in a subcommand.
fn is_heeded(flag: &str, subcommand: &str) -> bool {
    match subcommand {
        "cgt" | "completions" | "manual" => false,
        "net" => flag == "kernels",
        "slide" => flag == "memory",
        "games" => ["variant", "variant_file"].contains(&flag),
        "bench" => ["set", "threads", "playouts", "seconds", "net", "kernels"].contains(&flag),
        "endgame" => !["variant_file", "level", "teach", "log"].contains(&flag),
        "life" => ["seconds", "playouts", "memory", "net", "kernels"].contains(&flag),
        "review" => !["variant_file", "level", "teach", "seed", "log"].contains(&flag),
        "play" | "serve" => flag != "log",
        "match" => flag != "kernels",
        "uci" => !["rules", "net", "kernels"].contains(&flag),
        _ => true,
    }
}

/// Leaves out of each subcommand's help the shared flags that it takes and ignores.
pub fn without_idle_flags(program: Command) -> Command {
    let shared: Vec<_> = program.get_arguments().filter(|it| it.is_global_set()).cloned().collect();
    program.mut_subcommands(|subcommand| {
        let name = subcommand.get_name().to_owned();
        let idle = shared.iter().filter(|flag| !is_heeded(flag.get_id().as_str(), &name));
        // A subcommand's own copy of a flag takes the place of the global one.
        subcommand.args(idle.map(|flag| flag.clone().hide(true)))
    })
}

#[derive(clap::Args)]
#[command(after_help = "For bash, add this to ~/.bashrc: source <(yose completions bash)")]
pub struct Completions {
    /// The shell that will read it
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self, mut program: Command) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "yose", &mut script);
        print(String::from_utf8(script)?.trim_end())
    }
}

#[derive(clap::Args)]
#[command(after_help = "After `yose manual ~/.local/share/man/man1`, try `man yose-match`.")]
pub struct Manual {
    /// The folder for yose.1 and a page for each command
    folder: PathBuf,
}

impl Manual {
    pub fn run(&self, program: Command) -> Result<(), Failure> {
        std::fs::create_dir_all(&self.folder).map_err(|why| Failure::in_file(&self.folder, why))?;
        let mut program = program.disable_help_subcommand(true);
        program.build();
        self.write(&program)
    }

    /// The page of a command, and those of its subcommands.
    fn write(&self, command: &Command) -> Result<(), Failure> {
        let (page, mut roff) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render(&mut roff)?;
        let text = format!("{}.\\\" {}\n", String::from_utf8(roff)?, files::BLANK_SEAL);
        let path = self.folder.join(page.get_filename());
        files::save(&path, files::Kind::Roff, &files::seal(&text))
            .map_err(|cause| Failure::in_file(&path, cause))?;
        command.get_subcommands().filter(|it| !it.is_hide_set()).try_for_each(|it| self.write(it))
    }
}
