//! The solvers agree with the oracles, and their routes are real.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::board::Board;
use crate::oracle::{Walks, best_by_relaxation};

#[test]
fn on_every_grid_of_up_to_14_cells() {
    let mut grids = 0;
    for height in 1..=14 {
        for width in 1..=14 / height {
            let walks = Walks::new(height, width);
            // Even masks below the last cell's bit leave both ends open.
            for walls in (0..1_u32 << (height * width - 1)).step_by(2) {
                let board = Board::new(height, width, |cell| walls >> cell & 1 == 1);
                for breaks in [0, 1, 2, 10] {
                    board.assert_solved(breaks, walks.best(walls, breaks));
                }
                grids += 1;
            }
        }
    }
    assert_eq!(grids, 29_475);
}

#[test]
fn on_random_grids() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut detours, mut impossible) = (0, 0);
    for _ in 0..400 {
        let (height, width) = (random.random_range(1..=24), random.random_range(1..=24));
        let density = random.random_range(0.2..0.6);
        let board = Board::new(height, width, |_| random.random_bool(density));
        for breaks in [0, 1, random.random_range(2..=10)] {
            let best = best_by_relaxation(&board, breaks);
            board.assert_solved(breaks, best);
            detours += usize::from(best.is_some_and(|(length, _)| length >= height + width));
            impossible += usize::from(best.is_none());
        }
    }
    assert!(detours > 50 && impossible > 50, "{detours} {impossible}");
}

#[test]
fn on_a_full_size_serpentine() {
    let (height, width) = (997, 1000);
    let board = Board::new(height, width, |cell| match cell / width % 4 {
        1 => cell % width != width - 1,
        3 => cell % width != 0,
        _ => false,
    });
    let unbroken = 499 * width + 498;
    board.assert_solved(0, Some((unbroken, 0)));
    // A break saves crossing the grid and coming back.
    board.assert_solved(1, Some((unbroken - 2 * (width - 1), 1)));
}

#[test]
fn with_the_most_breaks_allowed() {
    Board::new(1, 102, |_| true).assert_solved(100, Some((102, 100)));
    Board::new(1, 103, |_| true).assert_solved(100, None);
}
