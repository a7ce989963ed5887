//! Reading and writing SGF, and positions.

mod desk;
mod encodings;
mod positions;
mod records;
mod saving;
mod servers;
mod syntax;
