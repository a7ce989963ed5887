//! The Unix side of [`super`]: process groups and `poll`.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

/// Splits a command line into words by the shell's quoting rules, expanding nothing. `None` if a
/// quote is left open.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
}

/// Whether the stream is a terminal that moves its cursor on ANSI escapes.
pub fn takes_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Calls `handler` on Ctrl-C and on a request to end. A run under `nohup` still ignores a hang-up.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    // SAFETY: ignoring a signal installs no code.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    ctrlc::set_handler(handler).map_err(io::Error::other)?;
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// Makes the names in a folder survive a power cut, where its file system can.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Our standard output or error, if `file` is that, as `/dev/stdout` is wherever it leads.
pub fn own_output(file: &Metadata) -> Option<File> {
    let is_same = |own: Metadata| (own.dev(), own.ino()) == (file.dev(), file.ino());
    let streams = [io::stdout().as_fd(), io::stderr().as_fd()].map(|fd| fd.try_clone_to_owned());
    streams.into_iter().flatten().map(File::from).find(|own| own.metadata().is_ok_and(is_same))
}

/// Gives `new` the owner, group and permissions of `old`, as far as we and its file system may.
pub fn copy_access(old: &Metadata, new: &File) {
    let _ = std::os::unix::fs::fchown(new, None, Some(old.gid()));
    let _ = new.set_permissions(old.permissions());
    let _ = std::os::unix::fs::fchown(new, Some(old.uid()), None);
}

/// Waits for the end of its input, which only our death brings, then kills its own process group.
/// It also kills the child named on the first line and that child's group, in case the child has
/// left for one of its own, as `timeout` and `setsid` do.
const GUARD: &str =
    "trap '' HUP INT TERM; read child && { read _; kill -9 -$child $child; }; kill -9 0";

/// A child and its descendants: a process group, led by a guard.
///
/// After `kill -9` none of our code runs, and Linux's parent-death signal would miss an engine
/// behind a wrapper script. So another process has to clean up. It is `sh` with a fixed script, not
/// a copy of us, so that killing us by name spares it.
pub struct Family {
    /// `None` on a system without `sh`, where the child leads the group itself.
    guard: Option<Child>,
    child: libc::pid_t,
}

impl Family {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        let guard = Command::new("/bin/sh")
            .args(["-c", GUARD])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        let mut guard = match guard {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            started => Some(started?),
        };
        let group = guard.as_ref().map_or(0, |guard| guard.id() as libc::pid_t);
        match command.process_group(group).spawn() {
            Ok(child) => {
                if let Some(lifeline) = guard.as_mut().and_then(|guard| guard.stdin.as_mut()) {
                    // Should this fail the guard is dead, and `kill` still does its work.
                    let _ = lifeline.write_all(format!("{}\n", child.id()).as_bytes());
                }
                let family = Self { guard, child: child.id() as libc::pid_t };
                Ok((child, family))
            }
            Err(error) => {
                // Waiting closes the guard's input, which ends it.
                let _ = guard.as_mut().map(Child::wait);
                Err(error)
            }
        }
    }

    pub fn kill(&mut self) {
        kill_group(self.child);
        if let Some(mut guard) = self.guard.take() {
            kill_group(guard.id() as libc::pid_t);
            let _ = guard.wait();
        }
    }
}

fn kill_group(leader: libc::pid_t) {
    // SAFETY: `killpg` takes no pointers, and merely fails if there is no such group.
    unsafe { libc::killpg(leader, libc::SIGKILL) };
}

/// A child's input and output. They are polled by the thread that uses them, as a relay thread
/// would double the context switches that a command costs.
pub struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout) -> Self {
        // SAFETY: the descriptor is open, and `F_SETFL` takes an integer.
        unsafe { libc::fcntl(input.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
        Self { input, output }
    }

    pub fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        match self.input.write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                ready(self.input.as_raw_fd(), libc::POLLOUT, patience).map(|()| 0)
            }
            written => written,
        }
    }

    pub fn read(&mut self, buffer: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
        ready(self.output.as_raw_fd(), libc::POLLIN, patience)?;
        let mut chunk = [0; super::child::CHUNK];
        let count = self.output.read(&mut chunk)?;
        buffer.extend_from_slice(&chunk[..count]);
        Ok(count)
    }
}

fn ready(fd: RawFd, events: libc::c_short, patience: Duration) -> io::Result<()> {
    let mut request = libc::pollfd { fd, events, revents: 0 };
    let millis = patience.as_micros().div_ceil(1000).try_into().unwrap_or(libc::c_int::MAX);
    // SAFETY: `request` is one valid `pollfd`, which outlives the call.
    match unsafe { libc::poll(&mut request, 1, millis) } {
        0 => Err(io::ErrorKind::TimedOut.into()),
        ..0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Where programs keep this user's state between runs.
pub fn state_folder() -> Option<std::path::PathBuf> {
    let named = |name| std::env::var_os(name).map(std::path::PathBuf::from);
    let chosen = named("XDG_STATE_HOME").filter(|path| path.is_absolute());
    chosen.or_else(|| Some(std::env::home_dir()?.join(".local/state")))
}

/// Makes a folder that other users cannot enter, unless it is there already.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::DirBuilderExt;
    std::fs::DirBuilder::new().recursive(true).mode(0o700).create(path)
}
