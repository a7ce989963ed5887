//! The Windows side of [`super`]: job objects, and threads in place of `poll`.

use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::System::Console::{
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, SetConsoleMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// Splits a command line into words. Quotes group as in a shell, but a backslash is an ordinary
/// character, as paths need. `None` if a quote is left open.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in line.chars() {
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || (c == '\'' && word.is_none()) => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            None if c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

/// Whether the stream is a console that moves its cursor on ANSI escapes, after asking it to.
pub fn takes_escapes(stream: &impl AsRawHandle) -> bool {
    let (console, mut mode) = (stream.as_raw_handle(), 0);
    // SAFETY: `mode` outlives the call, and both calls fail on a handle that is no console.
    unsafe {
        GetConsoleMode(console, &mut mode) != 0
            && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    }
}

/// Calls `handler` on Ctrl-C and when the console closes.
pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// Windows cannot flush a folder; NTFS journals its names.
pub fn sync_folder(_folder: &Path) {}

/// No path leads to a redirected standard output here.
pub fn own_output(_file: &Metadata) -> Option<File> {
    None
}

/// A new file takes its access from its folder.
pub fn copy_access(_old: &Metadata, _new: &File) {}

/// A child and its descendants: a job, which the system ends when our handle to it closes.
pub struct Family(OwnedHandle);

impl Family {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        if job.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is valid, and nothing else owns it.
        let family = Self(unsafe { OwnedHandle::from_raw_handle(job) });
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: `limits` has the type and size that this class of information asks for.
        if unsafe { SetInformationJobObject(job, class, (&raw const limits).cast(), size) } == 0 {
            return Err(io::Error::last_os_error());
        }
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open.
        if unsafe { AssignProcessToJobObject(job, child.as_raw_handle()) } == 0 {
            let error = io::Error::last_os_error();
            // A child that has ended cannot join a job, and its own last words say more.
            if child.try_wait()?.is_none() {
                let _ = child.kill();
                return Err(error);
            }
        }
        Ok((child, family))
    }

    pub fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// A child's input and output, each relayed by a thread, as anonymous pipes can only block.
pub struct Pipes {
    input: SyncSender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> Self {
        let (input, to_write) = mpsc::sync_channel::<Vec<u8>>(16);
        thread::spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        let (read, output) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut chunk = [0; super::child::CHUNK];
            while let Ok(count @ 1..) = stdout.read(&mut chunk) {
                if read.send(chunk[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        Self { input, output }
    }

    pub fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        match self.input.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
            Err(TrySendError::Full(_)) => {
                thread::sleep(patience);
                Err(io::ErrorKind::TimedOut.into())
            }
        }
    }

    pub fn read(&mut self, buffer: &mut Vec<u8>, patience: Duration) -> io::Result<usize> {
        match self.output.recv_timeout(patience) {
            Ok(chunk) => {
                buffer.extend_from_slice(&chunk);
                Ok(chunk.len())
            }
            Err(RecvTimeoutError::Disconnected) => Ok(0),
            Err(RecvTimeoutError::Timeout) => Err(io::ErrorKind::TimedOut.into()),
        }
    }
}

/// Where programs keep this user's state between runs.
pub fn state_folder() -> Option<std::path::PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(Into::into)
}

/// Makes a folder, unless it is there already. It is as private as the one that holds it.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    std::fs::create_dir_all(path)
}
