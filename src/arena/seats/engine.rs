//! How to start one engine. Its command line is split into words, and no shell sees it.

use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::gtp::Gtp;
use super::process::{LastWords, Process, Surroundings, printable};
use super::random::RandomMover;
use super::uci::Uci;
use super::{Contestant, Fault};
use crate::arena::{EngineConfig, Error};
use crate::engine::clock::TimeControl;
use crate::game::Game;
use crate::os;
use crate::tabletop::Tabletop;

/// Stands for each game's seed in a command line or a start-up command.
const SEED: &str = "{seed}";

pub struct Engine {
    pub config: EngineConfig,
    pub control: TimeControl,
    /// For any reply that is not on the clock.
    pub timeout: Duration,
    /// Such as "engine 2".
    label: String,
    kind: Kind,
    words: Vec<String>,
}

#[derive(PartialEq)]
enum Kind {
    Gtp,
    Uci,
    Random,
}

impl Engine {
    pub fn new(
        config: &EngineConfig,
        label: &str,
        control: TimeControl,
        timeout: Duration,
    ) -> Result<Self, String> {
        let (kind, line) = match config.command.trim() {
            line @ "random" => (Kind::Random, line),
            line => line.strip_prefix("uci:").map_or((Kind::Gtp, line), |line| (Kind::Uci, line)),
        };
        let mut words = os::split_command(line).ok_or("its command line leaves a quote open")?;
        if words.is_empty() {
            return Err("its command line is empty".into());
        }
        if config.go.is_some() && kind != Kind::Uci {
            return Err("go limits a UCI engine, whose command starts with uci:".into());
        }
        words.extend(config.flags.iter().cloned());
        if config
            .name
            .as_ref()
            .is_some_and(|name| name.trim().is_empty() || printable(name) != *name)
        {
            return Err("a name must be one line of text".into());
        }
        let is_one_command = |line: &String| {
            !line.contains(['\n', '\r']) && line.trim().chars().next().is_some_and(|it| it != '#')
        };
        if !config.startup.iter().chain(&config.go).all(is_one_command) {
            return Err("each start-up command must be one line, and not a comment".into());
        }
        Ok(Self { config: config.clone(), control, timeout, label: label.to_owned(), kind, words })
    }

    /// Whether its protocol can carry this game.
    pub fn can_play(&self, game: &dyn Game) -> bool {
        self.kind != Kind::Uci || game.part::<Tabletop>().is_some() && !game.has_secrets()
    }

    /// Whether a process can be given a seed only as it starts, and so plays one game.
    pub fn starts_with_seed(&self) -> bool {
        self.words.iter().chain(&self.config.startup).any(|text| text.contains(SEED))
    }

    /// Starts a process, greets it and sends its start-up commands.
    pub fn start(&self, seed: u32, around: &Surroundings) -> Result<Box<dyn Contestant>, Error> {
        if self.kind == Kind::Random {
            return Ok(Box::new(RandomMover::default()));
        }
        let seeded = |texts: &[String]| -> Vec<String> {
            texts.iter().map(|text| text.replace(SEED, &seed.to_string())).collect()
        };
        let failed = |cause: &dyn std::fmt::Display| {
            Error(format!("{} cannot start: {cause}", self.describe()))
        };
        let command = self.command(&seeded(&self.words)).map_err(|cause| failed(&cause))?;
        let process = Process::start(command, around.clone()).map_err(|cause| {
            let word = &self.words[0];
            match cause.kind() {
                ErrorKind::NotFound if self.has_split_path() => {
                    failed(&"a path with spaces needs quotes of its own inside the command")
                }
                ErrorKind::NotFound if !word.contains(path::is_separator) => {
                    failed(&format!("not found on the PATH; for a file here, write ./{word:.60}"))
                }
                _ => failed(&cause),
            }
        })?;
        let mut contestant: Box<dyn Contestant> = match self.kind {
            Kind::Uci => Box::new(Uci::new(process, self.program(), self.timeout, &self.config)),
            _ => Box::new(Gtp::new(process, self.program(), self.timeout, &self.config)),
        };
        match contestant.greet(&seeded(&self.config.startup)) {
            Ok(()) => Ok(contestant),
            Err(fault) => Err(self.failure("cannot start", &fault, contestant.kill())),
        }
    }

    /// Whether the first few words, put together again, name a file.
    fn has_split_path(&self) -> bool {
        let path = |count: usize| self.config.base.join(self.words[..count].join(" "));
        (2..=self.words.len().min(8)).any(|count| path(count).is_file())
    }

    /// An error that stops the match, with the end of the engine's stderr.
    pub fn failure(&self, what: &str, fault: &Fault, words: LastWords) -> Error {
        let lines = &words.stderr[words.stderr.len().saturating_sub(10)..];
        let lines: String = lines.iter().map(|line| format!("\n  | {line}")).collect();
        Error(format!("{} {what}: it {fault}{lines}", self.describe()))
    }

    pub fn describe(&self) -> String {
        format!("{} ({:.200})", self.label, printable(self.config.command.trim()))
    }

    /// The name of its program, for an engine that gives none.
    pub fn program(&self) -> String {
        Path::new(&self.words[0]).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Its command line, with the flags that the match passes on.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Its program and the folder that it runs in, if it has those.
    pub fn location(&self) -> Option<(PathBuf, PathBuf)> {
        self.locate(&self.words[0])
            .ok()
            .filter(|_| self.kind != Kind::Random)
            .map(|(program, folder)| (on_path(&program).unwrap_or(program), folder))
    }

    fn command(&self, words: &[String]) -> Result<Command, String> {
        let (program, folder) = self.locate(&words[0])?;
        let mut command = Command::new(program);
        command.args(&words[1..]).current_dir(folder);
        command.envs(self.config.env.iter().map(|(name, value)| (name, &value.0)));
        Ok(command)
    }

    /// The program that `word` names, bare if it is on the `PATH`, and the folder that it runs in.
    fn locate(&self, word: &str) -> Result<(PathBuf, PathBuf), String> {
        let absolute = |path: &Path| {
            path::absolute(Path::new(".").join(path)).map_err(|cause| cause.to_string())
        };
        let base = absolute(&self.config.base)?;
        let folder = self.config.dir.as_ref().map_or(base.clone(), |dir| base.join(dir));
        if !folder.is_dir() {
            return Err(format!("there is no folder {}", folder.display()));
        }
        let given = Path::new(word);
        // Systems disagree on whether a relative program is found from the child's folder or ours.
        let program = if given.components().count() > 1 {
            program_in(&folder, given).unwrap_or_else(|| base.join(given))
        } else if on_path(given).is_some() {
            given.to_owned()
        } else if let Some(found) = self.config.dir.as_ref().and(program_in(&folder, given)) {
            found
        } else if word == "yose" {
            std::env::current_exe().map_err(|cause| cause.to_string())?
        } else {
            given.to_owned()
        };
        Ok((program, folder))
    }
}

fn program_in(folder: &Path, given: &Path) -> Option<PathBuf> {
    let names = ["", std::env::consts::EXE_SUFFIX].map(|end| format!("{}{end}", given.display()));
    names.into_iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

pub fn on_path(given: &Path) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).find_map(|folder| program_in(&folder, given))
}
