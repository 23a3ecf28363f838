//! The formats, tested through the crate's public functions.

mod browser;
mod chromium;
mod diff;
mod escaping;
mod examples;
mod html;
mod json;
mod merge;
mod spreadsheet;
mod terminal;

/// Terminal text as it reads without colour.
fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}
