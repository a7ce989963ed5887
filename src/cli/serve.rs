//! `yose serve`: where the server listens and where it keeps its games.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use super::{Failure, Shared, print};
use crate::engine::settings::Settings;
use crate::serve::{Guard, Server};

#[derive(clap::Args, Clone, Debug)]
#[group(id = "serve")]
pub struct Args {
    /// The port to listen on; 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 9019)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets in other machines, without encryption
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// A host name by which browsers reach this server; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// The folder that keeps the games [default: yose/games in the user's state folder]
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
}

pub fn run(args: Args, shared: &Shared) -> Result<(), Failure> {
    let settings = shared.settings(Settings::default())?;
    let wanted = SocketAddr::new(args.listen, args.port);
    let listener = TcpListener::bind(wanted).map_err(|cause| {
        let is_taken = cause.kind() == io::ErrorKind::AddrInUse;
        let advice = if is_taken { "; choose another with --port" } else { "" };
        Failure::job(format!("cannot listen on {wanted}: {cause}{advice}"))
    })?;
    let usual = || crate::os::state_folder().map(|state| state.join("yose").join("games"));
    let folder = args.store.or_else(usual);
    let folder = folder.ok_or(Failure::job("there is no home folder; name one with --store"))?;
    let warn = |text: &str| _ = writeln!(io::stderr(), "warning: {text}");
    let guard = Guard { is_local: args.listen.is_loopback(), names: args.allow_host };
    let server = Server::open(&folder, settings, guard, warn);
    let server = server.map_err(|cause| Failure::in_file(&folder, cause))?;

    let mut address = listener.local_addr()?;
    if !args.listen.is_loopback() {
        warn("anyone who can reach this port may start games, and nothing is encrypted");
    }
    match args.listen {
        IpAddr::V4(any) if any.is_unspecified() => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(any) if any.is_unspecified() => {
            address.set_ip(std::net::Ipv6Addr::LOCALHOST.into())
        }
        _ => {}
    }
    let page = shared.variant.as_ref().map(|_| shared.variant()).transpose()?;
    let page = page.map_or(String::new(), |variant| format!("#/new/{}", variant.entry.name));
    print(format!("Yose is at http://{address}/{page}"))?;
    print(format!("Games are kept in {}. Ctrl-C stops the server.", folder.display()))?;
    Ok(server.run(listener)?)
}
