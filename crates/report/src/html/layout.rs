//! Where the vertices of a tree or a graph are drawn.

use std::f64::consts::TAU;

/// The distance between neighbouring vertices.
const SPACING: f64 = 64.0;

pub(super) type Point = (f64, f64);

/// Evenly around the origin, from the top, clockwise.
pub(super) fn ring(vertices: usize) -> Vec<Point> {
    let radius = (vertices as f64 * SPACING * 1.25 / TAU).max(SPACING * 1.25);
    // Two vertices lie side by side, which takes less room.
    let first = if vertices == 2 { -TAU / 4.0 } else { 0.0 };
    let angles = (0..vertices).map(|vertex| first + TAU * vertex as f64 / vertices as f64);
    angles
        .map(|angle| (radius * angle.sin(), -radius * angle.cos()))
        .collect()
}

/// In layers below the first vertex, each parent centred over its children.
pub(super) fn layers(vertices: usize, edges: &[(usize, usize)]) -> Vec<Point> {
    let mut walk = Walk {
        edges,
        points: vec![None; vertices],
        leaves: 0.0,
    };
    for root in 0..vertices {
        walk.place(root, 0.0);
    }
    walk.points.into_iter().flatten().collect()
}

struct Walk<'a> {
    edges: &'a [(usize, usize)],
    points: Vec<Option<Point>>,
    leaves: f64,
}

impl Walk<'_> {
    /// Places a subtree and gives its root's x, unless the vertex has a place already.
    fn place(&mut self, vertex: usize, y: f64) -> Option<f64> {
        if self.points[vertex].is_some() {
            return None;
        }
        self.points[vertex] = Some((0.0, y));
        let ends = self
            .edges
            .iter()
            .flat_map(|&(from, to)| [(from, to), (to, from)]);
        let children: Vec<f64> = (ends.filter(|&(from, _)| from == vertex))
            .filter_map(|(_, child)| self.place(child, y + SPACING))
            .collect();
        let x = match children.first().zip(children.last()) {
            Some((first, last)) => (first + last) / 2.0,
            None => {
                self.leaves += 1.0;
                self.leaves * SPACING
            }
        };
        self.points[vertex] = Some((x, y));
        Some(x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parent_is_centred_above_its_children() {
        let points = layers(4, &[(1, 0), (0, 2), (3, 2)]);
        assert_eq!(
            points,
            [(96.0, 0.0), (64.0, 64.0), (128.0, 64.0), (128.0, 128.0)]
        );
    }

    #[test]
    fn what_is_no_tree_still_gets_a_place_for_each_vertex() {
        assert_eq!(layers(4, &[(0, 1), (1, 2), (2, 0), (1, 1)]).len(), 4);
    }
}
