//! Keeping what the process holds close to what it uses, so that a limit on memory can be kept.

/// Has large blocks go back to the system when they are freed. Other allocators do that unasked,
/// but glibc's learns to keep blocks of up to 32 MB, in a separate heap for each thread.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes two numbers, and changes only where later blocks come from.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
