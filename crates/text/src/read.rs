//! Reading a file, up to a stated size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("{name}: no such file")]
    Missing { name: String },
    #[error("{name} is a folder, not a file")]
    Folder { name: String },
    #[error("{name} is larger than the limit of {} MB", limit_bytes >> 20)]
    TooLarge { name: String, limit_bytes: u64 },
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
}

/// Reads a whole file, refusing one of more than `limit_bytes` without reading it.
pub fn read_file(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, ReadError> {
    let name = path.display().to_string();
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
    match opened {
        Ok((facts, _)) if facts.is_dir() => Err(ReadError::Folder { name }),
        Ok((facts, _)) if facts.len() > limit_bytes => {
            Err(ReadError::TooLarge { name, limit_bytes })
        }
        Ok((_, file)) => read_stream(file, &name, limit_bytes),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(ReadError::Missing { name }),
        Err(cause) => Err(ReadError::Unreadable { name, cause }),
    }
}

/// Reads a stream to its end, giving up as soon as it passes `limit_bytes`.
pub fn read_stream(stream: impl Read, name: &str, limit_bytes: u64) -> Result<Vec<u8>, ReadError> {
    let name = name.to_owned();
    let mut bytes = Vec::new();
    match stream
        .take(limit_bytes.saturating_add(1))
        .read_to_end(&mut bytes)
    {
        Ok(length) if length as u64 > limit_bytes => Err(ReadError::TooLarge { name, limit_bytes }),
        Ok(_) => Ok(bytes),
        Err(cause) => Err(ReadError::Unreadable { name, cause }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_is_refused() {
        let error = read_stream(io::repeat(b'0'), "stdin", 1 << 20).unwrap_err();
        assert_eq!(error.to_string(), "stdin is larger than the limit of 1 MB");
    }

    #[test]
    fn a_folder_and_a_missing_file_are_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        let missing = folder.path().join("a.in");
        assert!(matches!(
            read_file(folder.path(), 9),
            Err(ReadError::Folder { .. })
        ));
        assert!(matches!(
            read_file(&missing, 9),
            Err(ReadError::Missing { .. })
        ));
    }
}
