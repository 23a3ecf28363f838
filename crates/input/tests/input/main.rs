mod declarations;
mod faulty_declarations;
mod faulty_inputs;
mod manual;
mod measures;
mod robustness;

use counterex_input::Format;

fn parse(source: &str) -> Format {
    Format::parse(source).unwrap_or_else(|error| panic!("{source}\n{error:?}"))
}

/// Lines are written with `/` between them, to keep the tables short.
fn lines(text: &str) -> String {
    format!("{}\n", text.replace('/', "\n"))
}
