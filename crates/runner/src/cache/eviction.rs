//! Keeping the cache within its size.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::{Cache, ENTRIES, MANIFEST, NOTES, TEMPORARY};

const LAST_SWEEP: &str = "last-sweep";
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const NOTE_LIFETIME: Duration = HOUR.saturating_mul(24 * 30);

impl Cache {
    /// Sweeps now and then, since that means measuring every entry.
    pub(super) fn note_growth(&self, bytes: u64) {
        let added = self.added_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes;
        let marker = self.root.join(LAST_SWEEP);
        if added > self.max_bytes / 16 || age(&marker) > SWEEP_INTERVAL {
            self.added_bytes.store(0, Ordering::Relaxed);
            let _ = File::create(marker).and_then(|marker| marker.set_modified(SystemTime::now()));
            self.sweep();
        }
    }

    fn sweep(&self) {
        // What is this old in the temporary area was left by a judge that was killed.
        for (area, lifetime) in [(TEMPORARY, HOUR), (NOTES, NOTE_LIFETIME)] {
            for path in self.list(area).filter(|path| age(path) > lifetime) {
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
        }
        let measure = |place: PathBuf| (age(&place.join(MANIFEST)), size(&place), place);
        let mut entries: Vec<_> = self.list(ENTRIES).map(measure).collect();
        let mut total_bytes: u64 = entries.iter().map(|(_, bytes, _)| bytes).sum();
        entries.sort();
        while total_bytes > self.max_bytes
            && let Some((age, bytes, place)) = entries.pop()
        {
            let manifest = File::open(place.join(MANIFEST));
            let is_free = match manifest.as_ref().map(File::try_lock) {
                Ok(Ok(())) | Err(_) => true,
                Ok(Err(TryLockError::WouldBlock)) => false,
                Ok(Err(TryLockError::Error(_))) => age > HOUR,
            };
            if is_free {
                self.discard(&place);
                total_bytes -= bytes;
            }
        }
    }

    /// Moves the entry away first, so that nobody sees half of it.
    pub(super) fn discard(&self, place: &Path) {
        if let Ok(bin) = tempfile::tempdir_in(self.root.join(TEMPORARY)) {
            let _ = fs::rename(place, bin.path().join("discarded"));
        }
    }

    fn list(&self, area: &str) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(self.root.join(area))
            .into_iter()
            .flatten()
            .flatten();
        entries.map(|entry| entry.path())
    }
}

fn age(path: &Path) -> Duration {
    let modified = fs::symlink_metadata(path).and_then(|facts| facts.modified());
    modified.map_or(Duration::MAX, |time| time.elapsed().unwrap_or_default())
}

fn size(folder: &Path) -> u64 {
    let facts = WalkDir::new(folder)
        .into_iter()
        .flatten()
        .flat_map(|entry| entry.metadata());
    facts
        .filter(|facts| facts.is_file())
        .map(|facts| facts.len())
        .sum()
}
