//! The crate's private modules, opened to its own tests, benchmarks, fuzz targets and tools.
//! Nothing here is part of the interface.

macro_rules! open {
    ($($module:ident)*) => {
        $(pub mod $module {
            pub use crate::$module::*;
        })*
    };
}

open!(analysis arena board cli endgame engine eval game go gtp random search sgf solve tabletop);
open!(draw files life net patterns review text uci wire);
