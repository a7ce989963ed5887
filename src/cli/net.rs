//! `yose net`, which keeps the user's nets, and the net that `--net` or that store gives a command.

use super::progress::{LOG_PERIOD, Progress};
use super::{Failure, Shared, note, print};
use crate::board::Size;
use crate::engine::net_bench::evaluations_per_second;
use crate::net::store::{BUILT_IN, Download, NO_NET, OFFERS, Offer, Store, StoreError};
use crate::net::store::{USUAL_PATIENCE, elsewhere};
use crate::net::{Kernels, Net};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(clap::Args)]
#[command(after_help = "Nets are kept in the platform's folder for data, or in $YOSE_HOME.")]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the nets that are installed and on offer, and how fast each runs here (the default)
    List,
    /// Download a net from its makers, check it, and use it from now on
    Get {
        /// One of those on offer [default: the recommended one]
        name: Option<String>,
        /// A folder, by address or path, that holds the files under their published names
        #[arg(long, value_name = "URL")]
        mirror: Option<String>,
    },
    /// Install a copy of a model file
    Add {
        file: PathBuf,
        /// What to call it [default: after the file]
        #[arg(long)]
        name: Option<String>,
    },
    /// Make an installed net, or builtin, the default of every command
    Use { name: String },
    /// Delete an installed net
    Remove { name: String },
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let store = Store::of_user()?;
    let now_in_use = |name: &str| print(format!("{name} is now in use"));
    match args.action.as_ref().unwrap_or(&Action::List) {
        Action::List => list(&store, shared.kernels()),
        Action::Get { name, mirror } => {
            let offer = name.as_deref().map_or(Some(Offer::RECOMMENDED), Offer::named);
            let offer = offer.ok_or_else(|| {
                let (name, names) = (name.as_deref().unwrap_or(""), OFFERS.map(|it| it.name));
                Failure::job(format!(
                    "{name:.80?} is not on offer; these are: {}",
                    names.join(", ")
                ))
            })?;
            get(&store, offer, mirror.as_deref())?;
            store.choose(offer.name)?;
            now_in_use(offer.name)
        }
        Action::Add { file, name } => {
            let name = store.add(file, name.as_deref())?;
            print(format!("{name} is installed; `yose net use {name}` makes it the default"))
        }
        Action::Use { name } => {
            store.choose(name)?;
            now_in_use(name)
        }
        Action::Remove { name } if name == BUILT_IN => {
            Err(Failure::job("the built-in net is part of the program, and cannot be removed"))
        }
        Action::Remove { name } => {
            store.remove(name)?;
            print(format!("{name} is removed; {} is in use", store.in_use()?))
        }
    }
}

fn get(store: &Store, offer: Offer, mirror: Option<&str>) -> Result<(), Failure> {
    static IS_STOPPED: AtomicBool = AtomicBool::new(false);
    let Offer { name, bytes, licence, .. } = offer;
    print(format!("{name} is a net of the KataGo project. Its licence is {licence}"))?;
    if store.has(&offer) {
        return print(format!("{name} is already installed"));
    }
    print(format!("fetching {} from {}", megabytes(bytes), offer.address(mirror)))?;
    crate::os::on_interrupt(|| IS_STOPPED.store(true, Relaxed))?;
    let mut display = Progress::new(LOG_PERIOD);
    let progress = &mut |received| {
        display
            .show(received, bytes, || format!("{} of {}", megabytes(received), megabytes(bytes)));
        if IS_STOPPED.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    store.fetch(Download { offer, mirror, patience: USUAL_PATIENCE, progress })?;
    drop(display);
    print(format!("its size and SHA-256 are right; it is kept in {}", store.folder().display()))
}

fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

fn list(store: &Store, kernels: Kernels) -> Result<(), Failure> {
    let (installed, in_use) = (store.installed()?, store.in_use());
    let in_use = in_use.inspect_err(|cause| note("net", cause)).unwrap_or(BUILT_IN.into());
    let speed = |net| evaluations_per_second(&Arc::new(net), Size::square(19));
    let about = |name: &str| Offer::named(name).map_or("", |offer| offer.about);
    let builtin = Net::builtin(kernels);
    let (usual_cost, usual_speed) = (builtin.cost(), speed(builtin));
    let row = |name: &str, state, size, speed: String, about: &str| {
        [name, if name == in_use { "in use" } else { state }, size, &speed, about].map(String::from)
    };
    let mut rows = vec![["net", "", "size", "speed", ""].map(String::from)];
    rows.push(row(BUILT_IN, "built in", "", format!("{usual_speed:.0}"), "Yose's own"));
    let sizes: Vec<_> =
        installed.iter().map(|it| megabytes(it.1.metadata().map_or(0, |it| it.len()))).collect();
    for ((name, _), size) in installed.iter().zip(&sizes) {
        rows.push(match store.open(name, kernels) {
            Ok(net) => row(name, "installed", size, format!("{:.0}", speed(net)), about(name)),
            Err(cause) => row(name, "damaged", size, String::new(), &cause.to_string()),
        });
    }
    let sizes = OFFERS.map(|offer| megabytes(offer.bytes));
    for (offer, size) in OFFERS.iter().zip(&sizes) {
        if installed.iter().all(|net| net.0 != offer.name) {
            let speed = format!("about {:.0}", usual_speed * f64::from(usual_cost / offer.cost));
            rows.push(row(offer.name, "on offer", size, speed, offer.about));
        }
    }
    let width = rows.iter().map(|row| row[0].chars().count()).max().unwrap_or(0);
    for [name, state, size, speed, about] in rows {
        print(format!("{name:width$}  {state:9}  {size:>6}  {speed:>10}  {about}").trim_end())?;
    }
    print(format!(
        "\nSpeed is in evaluations a second of a 19x19 board, on one core with {kernels:?}.\n\
         `yose net get [NAME]` fetches a net into {}.",
        store.folder().display()
    ))?;
    let others = elsewhere::nets();
    if !others.is_empty() {
        print("\nKaTrain or KataGo have put these here; `yose net add FILE` installs one:")?;
    }
    others.iter().try_for_each(|path| print(format!("  {}", path.display())))
}

/// Ends a report that the built-in net has made.
pub fn suggest_stronger(net: Option<&Arc<Net>>) -> Result<(), Failure> {
    net.filter(|net| net.is_builtin()).map_or(Ok(()), |_| print(Net::STRONGER))
}

impl Shared {
    pub fn kernels(&self) -> Kernels {
        self.kernels.unwrap_or_else(Kernels::fastest)
    }

    /// The net that `--net` names, as a file or in the store, or else the one in use.
    pub fn load_net(&self) -> Result<Option<Arc<Net>>, Failure> {
        let kernels = self.kernels();
        let net = match self.net.as_deref() {
            None => default_net(kernels),
            Some(NO_NET) => return Ok(None),
            Some(BUILT_IN) => Net::builtin(kernels),
            Some(name) => {
                let path = Path::new(name);
                let stored =
                    (!path.exists() || path.is_dir()).then(|| Store::of_user()?.find(name));
                let path = match &stored {
                    Some(Ok(stored)) => stored,
                    Some(Err(cause @ StoreError::NotFetched(_))) => {
                        return Err(Failure::job(cause));
                    }
                    _ => path,
                };
                Net::open(path, kernels).map_err(|cause| Failure::in_file(path, cause))?
            }
        };
        Ok(Some(Arc::new(net)))
    }
}

/// A GUI would only say that the engine had died, so a store that is damaged does not stop it.
fn default_net(kernels: Kernels) -> Net {
    let Ok(store) = Store::of_user() else { return Net::builtin(kernels) };
    store.in_use().and_then(|name| store.open(&name, kernels)).unwrap_or_else(|cause| {
        note("the built-in net stands in", cause);
        Net::builtin(kernels)
    })
}
