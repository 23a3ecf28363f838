//! Recipes for grids, matrices and lists of points.

use super::theme::Theme;
use crate::outline::Dimension;
use crate::profile::Profile;
use crate::shapes::terrain::CRITICAL_DENSITY;
use crate::shapes::terrain::Terrain::{self, *};
use crate::style::{GridStyle, Markers, Stretch};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Upright,
    Transposed,
    Inverted,
}

use Turn::*;

/// The longest answers and the most work come first.
const WITH_WALLS: &[(&str, Terrain, Turn)] = &[
    ("serpentine", Serpentine(1), Upright),
    ("sealed-goal", SealedGoal(2), Upright),
    ("all-open", Open, Upright),
    ("staircase", Staircase, Upright),
    ("widest-frontier", Frontier, Upright),
    ("noise-passable", Noise(CRITICAL_DENSITY - 8), Upright),
    ("serpentine-thick-upright", Serpentine(2), Transposed),
    ("tempting-break", Temptation, Upright),
    ("pillars", Pillars, Upright),
    ("spiral", Spiral(1), Upright),
    ("maze", Maze(1), Upright),
    ("noise-critical", Noise(CRITICAL_DENSITY), Upright),
    ("one-barrier", Barriers(1), Upright),
    ("all-wall", Solid, Upright),
    ("checkerboard", Checkerboard, Upright),
    ("serpentine-thick", Serpentine(2), Upright),
    ("serpentine-upright", Serpentine(1), Transposed),
    ("spiral-thick", Spiral(2), Upright),
    ("maze-thick", Maze(2), Upright),
    ("braid", Braid, Upright),
    ("comb", Comb, Upright),
    ("comb-upright", Comb, Transposed),
    ("forks", Forks, Upright),
    ("up-and-left", Hook, Upright),
    ("left-and-up", Hook, Transposed),
    ("sealed-start", SealedStart(2), Upright),
    ("sealed-start-thin", SealedStart(1), Upright),
    ("sealed-goal-thin", SealedGoal(1), Upright),
    ("tempting-break-upright", Temptation, Transposed),
    ("two-barriers", Barriers(2), Transposed),
    ("ten-barriers", Barriers(10), Upright),
    ("noise-sparse", Noise(10), Upright),
    ("noise-dense", Noise(CRITICAL_DENSITY + 14), Upright),
    ("fences", Fences, Upright),
    ("rings", Rings, Upright),
];

/// Either of the two values may be the one that a solution walks on.
const WITHOUT_WALLS: &[(&str, Terrain, Turn)] = &[
    ("serpentine-low", Serpentine(1), Upright),
    ("serpentine-high", Serpentine(1), Inverted),
    ("chequered", Checkerboard, Upright),
    ("patches-low", Noise(CRITICAL_DENSITY - 8), Upright),
    ("patches-high", Noise(CRITICAL_DENSITY - 8), Inverted),
    ("spiral-low", Spiral(1), Upright),
    ("maze-high", Maze(1), Inverted),
    ("rings-low", Rings, Upright),
    ("comb-high", Comb, Inverted),
];

const OF_POINTS: &[(&str, Terrain)] = &[
    ("points-chequered", Checkerboard),
    ("points-serpentine", Serpentine(1)),
    ("points-comb", Comb),
    ("points-rings", Rings),
];

const MARKED: &[(&str, Terrain, Markers)] = &[
    ("many-markers", Noise(10), Markers::OneIn(10)),
    ("few-markers", Maze(1), Markers::Few(3)),
    ("all-markers", Open, Markers::OneIn(1)),
    ("fewest-markers", Open, Markers::None),
];

pub(super) fn grids(profile: &Profile) -> Vec<Theme<'_>> {
    let table = match (profile.has_walls, profile.has_matrix) {
        (true, _) => WITH_WALLS,
        (false, true) => WITHOUT_WALLS,
        (false, false) => &[],
    };
    let theme = |&(name, terrain, turn): &(&str, Terrain, Turn)| {
        let (transposed, inverted) = (turn == Transposed, turn == Inverted);
        let grid = GridStyle {
            transposed,
            inverted,
            ..GridStyle::of(Some(terrain))
        };
        Theme::new(profile, name).with(|style| style.grid = grid)
    };
    table.iter().map(theme).collect()
}

/// Half as many as there can be, since points on every cell make no pattern.
pub(super) fn points(profile: &Profile) -> Vec<Theme<'_>> {
    let theme = |&(name, terrain): &(&str, Terrain)| {
        Theme::new(profile, name)
            .stretch(Dimension::Length, Stretch::Half)
            .with(|style| style.grid = GridStyle::of(Some(terrain)))
    };
    let table = if profile.has_points { OF_POINTS } else { &[] };
    table.iter().map(theme).collect()
}

pub(super) fn markers(profile: &Profile) -> Vec<Theme<'_>> {
    let theme = |&(name, terrain, markers): &(&str, Terrain, Markers)| {
        let grid = GridStyle {
            markers,
            ..GridStyle::of(Some(terrain))
        };
        Theme::new(profile, name).with(|style| style.grid = grid)
    };
    MARKED
        .iter()
        .filter(|_| profile.has_markers)
        .map(theme)
        .collect()
}
