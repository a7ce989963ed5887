//! `yose completions` and `yose manual`: help for the shell, made from the flags themselves.

use std::path::PathBuf;

use clap::Command;

use super::{Failure, print};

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
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(program, &self.folder))
            .map_err(|cause| Failure::in_file(&self.folder, cause))
    }
}
