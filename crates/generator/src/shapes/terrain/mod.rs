//! Grids of open cells and walls, laid out for a walk from the top left to the bottom right.

mod canvas;
mod corridors;
mod fields;
mod lattice;
mod route;

pub(crate) use canvas::Canvas;

use crate::dice::Dice;

/// The share of walls, in percent, at which a large random grid stops having a way across.
pub(crate) const CRITICAL_DENSITY: u8 = 41;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Terrain {
    Open,
    Solid,
    /// Walls at random, so many in a hundred.
    Noise(u8),
    /// Stretches of wall at random, as on a floor plan.
    Fences,
    /// One winding corridor, between walls of this thickness.
    Serpentine(usize),
    /// A serpentine along the diagonals: the longest corridor that a grid can hold.
    Staircase,
    /// A corridor that winds into the centre and out again, between walls of this thickness.
    Spiral(usize),
    /// Exactly one way between any two places, between walls of this thickness.
    Maze(usize),
    /// A maze with some more openings, so that there are ways of many lengths.
    Braid,
    /// Long dead ends off one corridor.
    Comb,
    Checkerboard,
    /// Single walls at even spaces: very many shortest paths, and very many walls beside them.
    Pillars,
    /// A narrow chain of forks that join again, each doubling the shortest paths.
    Forks,
    /// The only way leads both up and left.
    Hook,
    /// Scattered walls, and a wall of this thickness round the start.
    SealedStart(usize),
    /// Scattered walls, and a wall of this thickness round the goal: a search must see it all.
    SealedGoal(usize),
    /// Crossing an early wall saves a long way round, but a late wall has no way round.
    Temptation,
    /// So many walls from side to side.
    Barriers(usize),
    /// A fractal whose very many ends are all equally far: the widest frontier of a search.
    Frontier,
    /// Closed walls, one inside another.
    Rings,
}

impl Terrain {
    pub(crate) fn draw(dice: &mut Dice) -> Self {
        use Terrain::*;
        let thickness = 1 + dice.index(2);
        match dice.index(10) {
            0..=3 => Noise(CRITICAL_DENSITY - 16 + dice.index(28) as u8),
            4 | 5 => Noise(dice.index(101) as u8),
            6 => Fences,
            _ => {
                let barriers = Barriers(1 + dice.index(4));
                dice.pick(&[
                    Open,
                    Solid,
                    Serpentine(thickness),
                    Serpentine(1),
                    Staircase,
                    Spiral(thickness),
                    Maze(thickness),
                    Maze(1),
                    Braid,
                    Braid,
                    Comb,
                    Checkerboard,
                    Pillars,
                    Hook,
                    SealedStart(thickness),
                    SealedGoal(thickness),
                    Temptation,
                    Temptation,
                    barriers,
                    Rings,
                ])
            }
        }
    }

    /// Both dimensions must be at least 1.
    pub(crate) fn paint(self, height: usize, width: usize, dice: &mut Dice) -> Canvas {
        let pattern = |is_wall: fn(usize, usize) -> bool| Canvas::from_fn(height, width, is_wall);
        match self {
            Self::Open => Canvas::filled(height, width, false),
            Self::Solid => Canvas::filled(height, width, true),
            Self::Noise(density) => fields::noise(height, width, density, dice),
            Self::Fences => fields::fences(height, width, dice),
            Self::Serpentine(thickness) => corridors::serpentine(height, width, thickness),
            Self::Staircase => corridors::staircase(height, width),
            Self::Spiral(thickness) => corridors::spiral(height, width, thickness),
            Self::Maze(thickness) => corridors::maze(height, width, thickness, dice),
            Self::Braid => corridors::braid(height, width, dice),
            Self::Comb => pattern(|row, column| row % 2 == 1 && column > 0),
            Self::Checkerboard => pattern(|row, column| (row + column) % 2 == 1),
            Self::Pillars => pattern(|row, column| row % 2 == 1 && column % 2 == 1),
            Self::Forks => corridors::forks(height, width),
            Self::Hook => corridors::hook(height, width),
            Self::SealedStart(thickness) => fields::sealed_start(height, width, thickness, dice),
            Self::SealedGoal(thickness) => {
                fields::sealed_start(height, width, thickness, dice).half_turned()
            }
            Self::Temptation => fields::temptation(height, width),
            Self::Barriers(count) => fields::barriers(height, width, count),
            Self::Frontier => corridors::frontier(height, width),
            Self::Rings => Canvas::from_fn(height, width, |row, column| {
                row.min(column)
                    .min(height - 1 - row)
                    .min(width - 1 - column)
                    % 2
                    == 1
            }),
        }
    }
}
