//! Reading and writing SGF, and positions.

mod encodings;
mod syntax;
