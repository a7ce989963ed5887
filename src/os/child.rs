//! Child processes that cannot outlive us, and whose pipes cannot block us.

use std::io;
use std::process::{ChildStderr, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::system;

/// The most that one read takes from a pipe.
pub(super) const CHUNK: usize = 4096;

/// A child process whose input and output are used with deadlines.
///
/// It is killed, with whatever it started, when this is dropped or our own process ends in any way.
pub struct Child {
    process: std::process::Child,
    family: system::Family,
    pipes: system::Pipes,
}

impl Child {
    /// Starts `command`, out of reach of the terminal's Ctrl-C. The caller must drain its stderr.
    pub fn spawn(mut command: Command) -> io::Result<(Self, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut process, family) = system::Family::spawn(command)?;
        let streams = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let (Some(input), Some(output), Some(errors)) = streams else {
            unreachable!("all three streams were piped");
        };
        Ok((Self { process, family, pipes: system::Pipes::new(input, output) }, errors))
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Writes some of `bytes` and says how many, or fails with `TimedOut` after `patience`.
    pub fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        self.pipes.write(bytes, patience)
    }

    /// Appends some output to `buffer` and says how much (none at its end), or fails with
    /// `TimedOut` after `patience`.
    pub fn read(&mut self, buffer: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
        self.pipes.read(buffer, patience)
    }

    /// How the process ended, if it does so within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.process.try_wait() {
                Ok(None) if start.elapsed() < patience => {
                    std::thread::sleep(Duration::from_millis(1));
                }
                ended => return ended.ok().flatten(),
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.family.kill();
        // Both fail only if the process has gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
