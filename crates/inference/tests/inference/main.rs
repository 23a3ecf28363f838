mod any_text;
mod calibration;
mod declarations;
mod habits;
mod plain_text;

use counterex_inference::Structure;

/// `/` stands for a line break.
fn text(lines: &str) -> String {
    format!("{}\n", lines.replace('/', "\n"))
}

fn infer(samples: &[&str]) -> Structure {
    let samples: Vec<String> = samples.iter().map(|sample| text(sample)).collect();
    Structure::infer(&samples).unwrap_or_else(|| panic!("no structure in {samples:?}"))
}
