//! The variants of Go. Each file holds only what differs from [`Go`](super::Go).
