//! Results of counterex as terminal text, JSON, HTML, CSV and JUnit XML.
#![allow(unused)]

use counterex_grader::{Entry, Event};

pub mod terminal {
    use counterex_grader::{Check, Entry, KillSet, Report};

    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Style {
        pub width: usize,
    }
    impl Style {
        pub fn new(width: usize) -> Self {
            Self { width }
        }
    }
    impl Default for Style {
        fn default() -> Self {
            Self::new(100)
        }
    }
    pub fn report(report: &Report, style: Style) -> String {
        todo!()
    }
    pub fn class(entries: &[Entry], style: Style) -> String {
        todo!()
    }
    pub fn verification(checks: &[Check], style: Style) -> String {
        todo!()
    }
    pub fn kill_set(kill_set: &KillSet, style: Style) -> String {
        todo!()
    }
    pub fn table(header: &[&str], rows: &[Vec<String>]) -> String {
        todo!()
    }
}

pub mod json {
    use counterex_grader::Entry;

    #[derive(Debug, thiserror::Error)]
    #[error("")]
    pub struct ReadError;
    pub fn line(entry: &Entry) -> String {
        serde_json::to_string(entry).expect("an entry has only string keys") + "\n"
    }
    pub fn read(text: &str) -> Result<Vec<Entry>, ReadError> {
        todo!()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("")]
pub struct MergeError;
pub fn merge(entries: Vec<Entry>) -> Result<Vec<Entry>, MergeError> {
    todo!()
}
pub fn html(entries: &[Entry]) -> String {
    todo!()
}
pub fn csv(entries: &[Entry]) -> String {
    todo!()
}
pub fn junit(entries: &[Entry]) -> String {
    todo!()
}

pub struct Progress;
impl Progress {
    pub fn single() -> Self {
        Self
    }
    pub fn class(submissions: u64) -> Self {
        Self
    }
    pub fn event(&self, event: &Event<'_>) {}
    pub fn finished(&self, entry: &Entry) {}
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        print()
    }
    pub fn clear(&self) {}
}
