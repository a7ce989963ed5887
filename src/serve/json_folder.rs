//! Reading a folder of JSON files, each of which names its format.

use crate::{files, text};
use serde::de::DeserializeOwned;
use std::error::Error;
use std::fs::{self};
use std::io;
use std::path::Path;

/// The names of a folder's JSON files, whatever they hold.
pub fn names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name();
        names.extend(file.to_str().and_then(|name| name.strip_suffix(".json")).map(String::from));
    }
    Ok(names)
}

pub fn read_format<T: DeserializeOwned>(path: &Path, known: u32) -> Result<T, Box<dyn Error>> {
    let json: serde_json::Value = serde_json::from_str(&files::read_text(path)?)?;
    if json["format"] != known {
        let format = text::excerpt(&json["format"].to_string());
        return Err(format!("it has format {format}, and this Yose reads format {known}").into());
    }
    Ok(serde_json::from_value(json)?)
}
