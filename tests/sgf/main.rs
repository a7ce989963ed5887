//! Reading and writing SGF, and positions.

mod encodings;
mod positions;
mod records;
mod syntax;
