//! What the shared flags come to: a game, the engine's settings and a log.

use super::{Failure, Shared};
use crate::engine::catalogue::{self, Variant};
use crate::engine::player::Resources;
use crate::engine::settings::Settings;
use crate::wire::Log;

impl Shared {
    /// Adds the games of `--variant-file` to the catalogue. The last is the default for `--variant`.
    pub(super) fn add_games(&mut self) -> Result<(), Failure> {
        let mut last = None;
        for path in &self.variant_file {
            let text =
                crate::files::read_text(path).map_err(|cause| Failure::in_file(path, cause))?;
            last = Some(catalogue::add(&text).map_err(|cause| Failure::in_file(path, cause))?.name);
        }
        self.variant = self.variant.take().or(last.map(str::to_owned));
        Ok(())
    }

    /// The game that `--variant`, `--rules` and `--set` choose. It is known to start.
    pub fn variant(&self) -> Result<Variant, Failure> {
        let name = self.variant.as_deref().unwrap_or("go");
        let mut variant = Variant::named(name).map_err(Failure::usage)?;
        let usual = self.usual_rules.clone().filter(|_| variant.options.offers("rules"));
        let rules = self.rules.clone().or(usual).map(|rules| ("rules".to_owned(), rules));
        for (option, value) in rules.iter().chain(&self.set) {
            variant.options.set(option, value).map_err(Failure::usage)?;
        }
        if self.names_rules() {
            variant.options.insist("rules");
        }
        variant.start().map_err(Failure::usage)?;
        Ok(variant)
    }

    fn names_rules(&self) -> bool {
        self.rules.is_some() || self.set.iter().any(|set| set.0 == "rules")
    }

    /// `settings`, changed where a flag was given.
    pub fn settings(&self, mut settings: Settings) -> Result<Settings, Failure> {
        let resources = &mut settings.resources;
        resources.threads = self.threads.map_or(resources.threads, usize::from);
        resources.memory_mb = self.memory.map_or(resources.memory_mb, |limit| limit as usize);
        resources.seed = self.seed.unwrap_or(resources.seed);
        if resources.memory_mb < Resources::LEAST_MEMORY_MB {
            let least = Resources::LEAST_MEMORY_MB;
            return Err(Failure::usage(format!("--memory must be at least {least}")));
        }
        if self.playouts.is_some() || self.seconds.is_some() {
            (settings.playouts, settings.visits, settings.seconds) =
                (self.playouts, None, self.seconds);
        }
        settings.level = self.level.or(settings.level);
        settings.teaches |= self.teach;
        settings.keeps_rules = self.names_rules();
        settings.net = self.load_net()?;
        let variant = self.variant()?;
        if let Some(net) =
            settings.net.as_ref().filter(|net| !net.is_own() && variant.takes_a_net())
            && let Ok(size) = variant.options.get("size")
        {
            // A large net takes seconds over this, which its first move could not spare.
            net.prepare(size);
        }
        Ok(settings)
    }

    /// The log that `--log` asks for, headed by all that it takes to repeat the run.
    pub fn open_log(&self, seed: u64) -> Result<Log, Failure> {
        let Some(path) = &self.log else { return Ok(Log::default()) };
        let mut words: Vec<String> =
            std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
        // A log is passed around, and `--env I=NAME=VALUE` may hold a key.
        for at in 0..words.len() {
            let is_joined = words[at].starts_with("--env=");
            if is_joined || at > 0 && words[at - 1] == "--env" {
                let parts = words[at].split('=').take(2 + usize::from(is_joined));
                words[at] = parts.collect::<Vec<_>>().join("=") + "=...";
            }
        }
        let heading =
            format!("Yose {}, seed {seed}: {}", env!("CARGO_PKG_VERSION"), words.join(" "));
        Log::open(path, &heading).map_err(|cause| Failure::in_file(path, cause))
    }
}
