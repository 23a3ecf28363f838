//! Times and sizes as people write them.

use std::time::Duration;

use crate::ProblemError;

pub(crate) const MEGABYTE: u64 = 1 << 20;

const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);
const LARGEST_SIZE_BYTES: f64 = (1_u64 << 50) as f64;

/// Reads `2s`, `1.5s`, `500ms` or `1m 30s`. A bare number is in seconds.
pub fn parse_time(text: &str) -> Result<Duration, ProblemError> {
    let text = text.trim();
    let time = match split_unit(text) {
        Some((amount, unit)) if matches!(&*unit, "" | "s" | "초") => seconds(amount),
        Some((amount, unit)) if unit == "ms" => seconds(amount / 1000.0),
        _ => humantime::parse_duration(text)
            .ok()
            .and_then(|time| seconds(time.as_secs_f64())),
    };
    time.ok_or_else(|| {
        ProblemError::usage(format!(
            "`{text}` is not a time from 1ms to a year; write it like 2s, 1.5s or 500ms"
        ))
    })
}

/// As [`parse_time`], but a large bare number needs its unit: many judges state milliseconds.
pub fn parse_time_limit(text: &str) -> Result<Duration, ProblemError> {
    let text = text.trim();
    let time = parse_time(text)?;
    if text.parse().is_ok_and(|amount: f64| amount >= 100.0) {
        return Err(ProblemError::usage(format!(
            "`{text}` needs a unit; write {text}ms or {text}s"
        )));
    }
    Ok(time)
}

/// Reads `192MB`, `1.5GB` or `65536KB` as bytes. A bare number is in megabytes, and a megabyte
/// is 2^20 bytes, as on online judges.
pub fn parse_memory(text: &str) -> Result<u64, ProblemError> {
    let text = text.trim();
    let bytes = split_unit(text).and_then(|(amount, unit)| match &*unit {
        "b" => megabytes(amount / MEGABYTE as f64),
        "k" | "kb" | "kib" => megabytes(amount / 1024.0),
        "" | "m" | "mb" | "mib" => megabytes(amount),
        "g" | "gb" | "gib" => megabytes(amount * 1024.0),
        _ => None,
    });
    bytes.ok_or_else(|| {
        ProblemError::usage(format!(
            "`{text}` is not a usable size; write it like 192MB, 1GB or 65536KB"
        ))
    })
}

/// `None` for an amount that cannot be a limit.
pub(crate) fn seconds(amount: f64) -> Option<Duration> {
    let usable = Duration::from_millis(1)..=LONGEST_TIME;
    Duration::try_from_secs_f64(amount)
        .ok()
        .filter(|time| usable.contains(time))
}

/// In bytes; `None` for an amount that cannot be a limit.
pub(crate) fn megabytes(amount: f64) -> Option<u64> {
    let bytes = amount * MEGABYTE as f64;
    (1.0..=LARGEST_SIZE_BYTES)
        .contains(&bytes)
        .then_some(bytes as u64)
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_lowercase();
    Some((number.trim_end().parse().ok()?, unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_with_or_without_a_unit() {
        let table = [
            ("2", 2000),
            ("1.5s", 1500),
            (" 500 ms", 500),
            ("1ms", 1),
            ("1m 30s", 90_000),
            ("2 seconds", 2000),
        ];
        for (text, milliseconds) in table {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(milliseconds)));
        }
        for text in ["", "0", "-1s", "nan", "inf", "1e30", "2 parsecs"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_limit_that_may_be_milliseconds_needs_its_unit() {
        assert_eq!(parse_time_limit("10"), Ok(Duration::from_secs(10)));
        assert_eq!(parse_time_limit("2000ms"), Ok(Duration::from_secs(2)));
        let refusal = parse_time_limit("2000").unwrap_err().to_string();
        assert!(refusal.contains("2000ms or 2000s"), "{refusal}");
    }

    #[test]
    fn sizes_are_binary() {
        for text in ["512", "512MB", "512 MiB", "0.5g", "524288KB"] {
            assert_eq!(parse_memory(text), Ok(512 << 20));
        }
        for text in ["", "0MB", "-1", "nan", "1e30", "3 bits"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }
}
