//! Quantities as people read them.

use counterex_text::count;

/// `35 ms`, `2 s`, `2.004 s`. Never rounded, so that a time just over a limit looks it.
pub(crate) fn time(milliseconds: u64) -> String {
    match milliseconds {
        0..1000 => format!("{milliseconds} ms"),
        _ => format!("{} s", milliseconds as f64 / 1000.0),
    }
}

/// `1.9 MB`, `192 MB`. Rounded up, so that memory just over a limit looks it.
pub(crate) fn memory(kilobytes: u64) -> String {
    format!("{} MB", (kilobytes as f64 / 1024.0 * 10.0).ceil() / 10.0)
}

/// `1 test`, `1,200 tests`.
pub(crate) fn plural(number: u64, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", count(number))
}

/// `30 of 100`, or `30` where there is no maximum.
pub(crate) fn points(earned: f64, maximum: Option<f64>) -> String {
    let rounded = |value: f64| (value * 1e4).round() / 1e4;
    match maximum {
        Some(maximum) => format!("{} of {}", rounded(earned), rounded(maximum)),
        None => rounded(earned).to_string(),
    }
}

/// `a, b and c`.
pub(crate) fn series(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_measure_just_over_a_limit_differs_from_it() {
        assert_eq!([999, 2000, 2004].map(time), ["999 ms", "2 s", "2.004 s"]);
        assert_eq!([196_608, 196_609].map(memory), ["192 MB", "192.1 MB"]);
    }

    #[test]
    fn points_hide_floating_point_noise() {
        assert_eq!(points(0.1 + 0.2, Some(1.0)), "0.3 of 1");
    }
}
