//! Faults on grids.

use std::collections::VecDeque;

use crate::harness::{Lines, assert_minimum, grid, join, noise};

pub(crate) const WALLS: &str = "n:1..1000 m:1..1000; g:grid(n, m, open='0', wall='1')
                                require g[1][1] == '0' and g[n][m] == '0'";
const MAZE: &str =
    "n:2..100 m:2..100; g:grid(n, m, open='1', wall='0'); require reachable(g, 1, 1, n, m)";

/// A breadth-first search from corner to corner, which can be given the usual mistakes.
#[derive(Clone, Copy)]
pub(crate) struct Walker {
    wall: u8,
    breaks: usize,
    /// 2 for right and down only.
    directions: usize,
    /// Whether a cell counts as seen however many walls were broken on the way.
    shares_seen: bool,
}

pub(crate) const RIGHT: Walker = Walker {
    wall: b'1',
    breaks: 0,
    directions: 4,
    shares_seen: false,
};

impl Walker {
    pub(crate) fn cells_on_path(self, lines: &Lines<String>) -> Option<usize> {
        let rows: Vec<&[u8]> = lines[1..].iter().map(|line| line[0].as_bytes()).collect();
        let mut is_seen = vec![vec![[false; 2]; rows[0].len()]; rows.len()];
        let mut pending = VecDeque::from([(0_usize, 0_usize, 0, 1)]);
        while let Some((row, column, broken, length)) = pending.pop_front() {
            if (row + 1, column + 1) == (rows.len(), rows[0].len()) {
                return Some(length);
            }
            let steps = [
                (row, column + 1),
                (row + 1, column),
                (row, column.wrapping_sub(1)),
                (row.wrapping_sub(1), column),
            ];
            for &(row, column) in &steps[..self.directions] {
                let Some(&cell) = rows.get(row).and_then(|cells| cells.get(column)) else {
                    continue;
                };
                let broken = broken + usize::from(cell == self.wall);
                let layer = if self.shares_seen { 0 } else { broken };
                if broken <= self.breaks
                    && !std::mem::replace(&mut is_seen[row][column][layer], true)
                {
                    pending.push_back((row, column, broken, length + 1));
                }
            }
        }
        None
    }

    fn differs_from(self, other: Self) -> impl Fn(&Lines<String>) -> bool {
        move |lines| self.cells_on_path(lines) != other.cells_on_path(lines)
    }
}

/// Corridors in the even rows, joined at alternate ends.
pub(crate) fn is_serpentine_wall(row: usize, column: usize, columns: usize) -> bool {
    row % 2 == 1 && column != if row % 4 == 1 { columns - 1 } else { 0 }
}

#[test]
fn a_sealed_goal() {
    let start = grid(30, 30, |row, column| {
        (row + column) % 58 > 0 && noise(row * 30 + column, 2) == 0
    });
    assert_minimum(
        WALLS,
        &start,
        |lines| RIGHT.cells_on_path(lines).is_none(),
        ("1 3/010", 20),
    );
}

#[test]
fn one_seen_array_for_both_wall_states() {
    let right = Walker { breaks: 1, ..RIGHT };
    let fails = right.differs_from(Walker {
        shares_seen: true,
        ..right
    });
    assert_minimum(
        WALLS,
        "4 7/0100000/0101110/0001111/1111110",
        fails,
        ("2 4/0101/0010", 200),
    );
}

#[test]
fn moving_only_right_and_down_in_a_maze() {
    let right = Walker {
        wall: b'0',
        ..RIGHT
    };
    let start = grid(21, 20, |row, column| !is_serpentine_wall(row, column, 20));
    assert_minimum(
        MAZE,
        &start,
        right.differs_from(Walker {
            directions: 2,
            ..right
        }),
        ("2 5/10111/11101", 110),
    );
}

#[test]
fn a_grid_that_must_stay_square() {
    let fails = |lines: &Lines<String>| {
        lines[0][0] == lines[0][1] && lines[1..].iter().any(|row| row[0].contains("11"))
    };
    let start = grid(9, 9, |row, column| row == 4 && (column == 5 || column == 6));
    assert_minimum(WALLS, &start, fails, ("3 3/000/000/110", 120));
}

#[test]
fn markers_survive_deletions() {
    let source = "n:1..50 m:1..50; g:grid(n, m, open='.', wall='#', start='S', goal='E')
                  require count(g, 'S') == 1 and count(g, 'E') == 1 and reachable(g, 'S', 'E')";
    let fails = |lines: &Lines<String>| lines[1..].iter().any(|row| row[0].contains("#E"));
    assert_minimum(
        source,
        "4 5/S..#./##.#./...../.##E.",
        fails,
        ("1 3/#ES", 20),
    );
}

#[test]
fn two_sources_in_a_spaced_grid() {
    let source =
        "m:2..99 n:2..99; g:grid(n, m, open=0, wall=-1, source=1); require count(g, 1) >= 1";
    let row = |row: usize| {
        join(
            " ",
            (0..12).map(|column| noise(row * 12 + column, 3) as i64 - 1),
        )
    };
    let fails = |lines: &Lines<i64>| lines[1..].iter().filter(|row| row.contains(&1)).count() > 1;
    assert_minimum(
        source,
        &format!("12 9/{}", join("/", (0..9).map(row))),
        fails,
        ("2 2/0 1/0 1", 30),
    );
}

#[test]
fn an_asymmetric_square_matrix() {
    let row = |row: usize| join(" ", (0..8).map(|column| noise(row * 8 + column, 100)));
    let fails = |lines: &Lines<i64>| {
        (1..lines.len())
            .any(|row| (1..row).any(|column| lines[row][column - 1] > lines[column][row - 1]))
    };
    assert_minimum(
        "n:1..9; [0..99; n, n]",
        &format!("8/{}", join("/", (0..8).map(row))),
        fails,
        ("2/0 0/1 0", 20),
    );
}
