//! The files of the problems that are built into the binary.

/// Paths such as `maze/problem.toml`, sorted, each with its content.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

pub(crate) fn file(path: &str) -> Option<&'static [u8]> {
    let index = FILES.binary_search_by_key(&path, |(path, _)| path).ok()?;
    Some(FILES[index].1)
}

/// The names in a folder. The empty path is the folder that holds the problems.
pub(crate) fn children(folder: &str) -> Vec<&'static str> {
    let prefix = match folder {
        "" => String::new(),
        _ => format!("{folder}/"),
    };
    let first = FILES.partition_point(|(path, _)| *path < prefix.as_str());
    let mut names: Vec<&str> = FILES[first..]
        .iter()
        .map_while(|(path, _)| path.strip_prefix(&prefix)?.split('/').next())
        .collect();
    names.dedup();
    names
}
