//! Lists the files under `bundled`, a link to the repository's problems, for `include_bytes!`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=bundled");
    let is_litter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name.starts_with('.') || name == "__pycache__"
    };
    let mut paths = Vec::new();
    let walk = WalkDir::new("bundled").follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_litter(entry)) {
        let entry = entry?;
        if entry.file_type().is_file() {
            paths.push(entry.path().strip_prefix("bundled")?.display().to_string());
        }
    }
    paths.sort();
    let row = |path| {
        format!(
            "({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/bundled/\", {path:?}))),\n"
        )
    };
    let rows: String = paths.iter().map(row).collect();
    let table = Path::new(&env::var("OUT_DIR")?).join("bundled.rs");
    Ok(fs::write(table, format!("&[\n{rows}]"))?)
}
