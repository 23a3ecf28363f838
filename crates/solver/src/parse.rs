//! From the text of an input to a grid.

use crate::SolverError;
use crate::grid::{Grid, MAX_BREAKS};

/// How one problem's input differs from the others'.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rules {
    /// The digit that means a wall, `0` or `1`; the other one is an open cell.
    pub(crate) wall: u8,
    pub(crate) breaks: Breaks,
}

/// How many walls may be broken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breaks {
    Fixed(usize),
    /// The third number of the first line.
    InHeader,
}

/// A line that is not blank, trimmed, with its number from 1.
type Line<'a> = (usize, &'a str);

pub(crate) fn parse(input: &str, rules: Rules) -> Result<Grid, SolverError> {
    let mut lines = (1..)
        .zip(input.lines().map(str::trim))
        .filter(|(_, text)| !text.is_empty());
    let first = lines.next().unwrap_or((1, ""));
    let (height, width, breaks) = parse_header(first, rules.breaks)?;

    // Grown row by row: the header may promise far more than the text holds.
    let mut rows = Vec::new();
    let mut last_line = first.0;
    for (line, text) in lines {
        if rows.len() == height {
            return Err(SolverError::new(line, "expected the end of the input"));
        }
        let row = parse_row((line, text), width)?;
        let start_is_wall = rows.is_empty() && row[0] == rules.wall;
        let goal_is_wall = rows.len() + 1 == height && row[width - 1] == rules.wall;
        if start_is_wall || goal_is_wall {
            return Err(SolverError::new(
                line,
                "the start and the goal must be open",
            ));
        }
        rows.push(row);
        last_line = line;
    }
    if rows.len() < height {
        let message = format!("expected row {} of {height}", rows.len() + 1);
        return Err(SolverError::new(last_line + 1, message));
    }
    Ok(Grid::new(&rows, rules.wall, breaks))
}

fn parse_header((line, text): Line, breaks: Breaks) -> Result<(usize, usize, u8), SolverError> {
    let fail = |message: &str| Err(SolverError::new(line, message));
    let numbers: Result<Vec<usize>, _> = text.split_whitespace().map(str::parse).collect();
    let (height, width, breaks) = match (breaks, numbers.as_deref()) {
        (Breaks::Fixed(breaks), Ok(&[height, width]))
        | (Breaks::InHeader, Ok(&[height, width, breaks])) => (height, width, breaks),
        (Breaks::Fixed(_), _) => return fail("expected the numbers of rows and columns"),
        (Breaks::InHeader, _) => return fail("expected the numbers of rows, columns and breaks"),
    };
    if height == 0 || width == 0 {
        return fail("a grid has at least one row and one column");
    }
    if breaks > MAX_BREAKS {
        return fail(&format!("this solver allows at most {MAX_BREAKS} breaks"));
    }
    Ok((height, width, breaks as u8))
}

fn parse_row((line, text): Line<'_>, width: usize) -> Result<&[u8], SolverError> {
    // Without an early exit the compiler tests many bytes at once.
    let is_binary = text
        .bytes()
        .fold(true, |so_far, digit| so_far & matches!(digit, b'0' | b'1'));
    if !is_binary {
        return Err(SolverError::new(line, "a row holds only 0 and 1"));
    }
    if text.len() != width {
        let message = format!("this row has length {}, not {width}", text.len());
        return Err(SolverError::new(line, message));
    }
    Ok(text.as_bytes())
}
