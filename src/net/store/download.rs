//! Fetching an offer, and checking that it is the file that was published.

use super::offers::Offer;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use ureq::tls::{RootCerts, TlsConfig};

/// How long a server may stay silent.
pub const USUAL_PATIENCE: Duration = Duration::from_secs(30);
/// How often progress is told of while nothing comes.
const GLANCE: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum BadDownload {
    #[error("{0}")]
    Unreachable(io::Error),
    #[error("it was cut off after {0} of {1} bytes")]
    CutOff(u64, u64),
    #[error("it stalled: nothing came for {} s", .0.as_secs_f32())]
    Stalled(Duration),
    #[error("it is the wrong file: its size is more than the {0} bytes that were published")]
    TooLong(u64),
    #[error("it is the wrong file: its SHA-256 is {found}, and the published one is {due}")]
    WrongSum { found: String, due: &'static str },
    #[error("it cannot be saved: {0}")]
    Unsaved(io::Error),
    #[error("it was stopped")]
    Stopped,
}

/// One attempt to fetch an offer.
pub struct Download<'a> {
    pub offer: Offer,
    /// An address or a local folder to use in place of the makers'.
    pub mirror: Option<&'a str>,
    pub patience: Duration,
    /// Hears how many bytes have come, and may stop it.
    pub progress: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl Download<'_> {
    pub(super) fn pour(&mut self, output: &mut dyn Write) -> Result<(), BadDownload> {
        let Offer { bytes: due, sha256, .. } = self.offer;
        // A socket's own timeouts do not cover a name's look-up, nor a server that drips.
        let (sender, pieces) = mpsc::sync_channel(16);
        let address = self.offer.address(self.mirror);
        std::thread::spawn(move || {
            let failure = receive(&address, &|piece| sender.send(Ok(piece)).is_ok()).err();
            failure.map(|cause| sender.send(Err(cause)))
        });
        let (mut hash, mut received, mut heard) = (Sha256::new(), 0, Instant::now());
        loop {
            if (self.progress)(received).is_break() {
                return Err(BadDownload::Stopped);
            }
            match pieces.recv_timeout(GLANCE) {
                Ok(Ok(piece)) if received + piece.len() as u64 > due => {
                    return Err(BadDownload::TooLong(due));
                }
                Ok(Ok(piece)) => {
                    (received, heard) = (received + piece.len() as u64, Instant::now());
                    hash.update(&piece);
                    output.write_all(&piece).map_err(BadDownload::Unsaved)?;
                }
                Ok(Err(cause)) if received == 0 => return Err(BadDownload::Unreachable(cause)),
                Err(RecvTimeoutError::Timeout) if heard.elapsed() < self.patience => {}
                Err(RecvTimeoutError::Timeout) => return Err(BadDownload::Stalled(self.patience)),
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let found = crate::text::hex(&hash.finalize());
        match found == sha256 {
            _ if received < due => Err(BadDownload::CutOff(received, due)),
            true => Ok(()),
            false => Err(BadDownload::WrongSum { found, due: sha256 }),
        }
    }
}

/// Hands on the pieces of a file until it ends, or `take` has had enough.
fn receive(address: &str, take: &dyn Fn(Vec<u8>) -> bool) -> io::Result<()> {
    let mut source: Box<dyn Read> = match address.split_once("://") {
        None => Box::new(File::open(address)?),
        Some(("file", path)) => Box::new(File::open(path)?),
        Some(_) => {
            #[allow(
                deprecated,
                reason = "the other takes minutes to build, for files that are public"
            )]
            let ring = Arc::new(rustls::crypto::ring::default_provider());
            let trust = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
            let config = ureq::config::Config::builder()
                .user_agent(concat!("yose/", env!("CARGO_PKG_VERSION")))
                .tls_config(trust.unversioned_rustls_crypto_provider(ring).build());
            let reply = config.build().new_agent().get(address).call();
            Box::new(reply.map_err(ureq::Error::into_io)?.into_body().into_reader())
        }
    };
    let mut buffer = vec![0; 1 << 16];
    loop {
        let length = source.read(&mut buffer)?;
        if length == 0 || !take(buffer[..length].to_vec()) {
            return Ok(());
        }
    }
}
