//! The processor time that this process has used, on all its threads.

use std::io;
use std::time::Duration;

#[cfg(unix)]
pub fn cpu_time() -> io::Result<Duration> {
    let mut time = std::mem::MaybeUninit::<libc::timespec>::uninit();
    // SAFETY: the call writes one `timespec`, which is read only if it succeeded.
    let time = unsafe {
        if libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, time.as_mut_ptr()) != 0 {
            return Err(io::Error::last_os_error());
        }
        time.assume_init()
    };
    Ok(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(windows)]
pub fn cpu_time() -> io::Result<Duration> {
    use std::ffi::c_void;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentProcess() -> *mut c_void;
        fn GetProcessTimes(
            process: *mut c_void,
            created: &mut u64,
            exited: &mut u64,
            kernel: &mut u64,
            user: &mut u64,
        ) -> i32;
    }
    let [mut created, mut exited, mut kernel, mut user] = [0; 4];
    // SAFETY: the handle is always valid, and a `u64` has the size and layout of a `FILETIME`.
    let status = unsafe {
        GetProcessTimes(GetCurrentProcess(), &mut created, &mut exited, &mut kernel, &mut user)
    };
    if status == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(Duration::from_nanos((kernel + user) * 100))
}
