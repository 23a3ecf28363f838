//! A growing list of edges that turns away those that break the rules.

use std::collections::HashSet;

/// Refusals in a row after which a way of drawing edges is taken to have run dry.
const PATIENCE: usize = 24;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) directed: bool,
    pub(crate) no_loops: bool,
    pub(crate) no_repeats: bool,
    pub(crate) connected: bool,
    pub(crate) acyclic: bool,
}

impl From<&counterex_input::Graph> for Rules {
    fn from(graph: &counterex_input::Graph) -> Self {
        Self {
            // Where the lesser end comes first, a pair can be joined one way only.
            directed: graph.directed && (graph.acyclic || !graph.ordered),
            no_loops: !graph.loops,
            no_repeats: !graph.multi,
            connected: graph.connected,
            acyclic: graph.acyclic,
        }
    }
}

impl Rules {
    /// The least and the most edges that a graph on so many vertices can have.
    pub(crate) fn edge_counts(self, vertices: i128) -> (i128, i128) {
        let tree = (vertices - 1).max(0);
        let loops = !self.no_loops && !self.acyclic;
        let pairs =
            vertices.saturating_mul(tree) / if self.directed && !self.acyclic { 1 } else { 2 };
        let different = pairs.saturating_add(if loops { vertices } else { 0 });
        let most = match self {
            _ if self.acyclic && !self.directed => tree,
            _ if self.no_repeats || different == 0 => different,
            _ => i128::MAX,
        };
        (if self.connected { tree } else { 0 }, most)
    }
}

pub(super) struct EdgeSet {
    vertices: usize,
    wanted: usize,
    rules: Rules,
    edges: Vec<(usize, usize)>,
    seen: HashSet<(usize, usize)>,
    /// A union-find forest, kept only where the graph must be a forest.
    leaders: Vec<usize>,
}

impl EdgeSet {
    pub(super) fn new(vertices: usize, wanted: usize, rules: Rules) -> Self {
        let is_forest = rules.acyclic && !rules.directed;
        Self {
            vertices,
            wanted,
            rules,
            edges: Vec::with_capacity(wanted),
            seen: HashSet::with_capacity(if rules.no_repeats { wanted } else { 0 }),
            leaders: (0..if is_forest { vertices } else { 0 }).collect(),
        }
    }

    pub(super) fn extend(&mut self, edges: impl IntoIterator<Item = (usize, usize)>) {
        for edge in edges {
            if self.edges.len() == self.wanted {
                return;
            }
            self.add(edge);
        }
    }

    pub(super) fn draw_until_stuck(&mut self, mut draw: impl FnMut() -> (usize, usize)) {
        let mut refusals = 0;
        while self.edges.len() < self.wanted && refusals < PATIENCE {
            refusals = if self.add(draw()) { 0 } else { refusals + 1 };
        }
    }

    pub(super) fn is_forest(&self) -> bool {
        !self.leaders.is_empty()
    }

    pub(super) fn into_edges(self) -> Vec<(usize, usize)> {
        self.edges
    }

    fn add(&mut self, (from, to): (usize, usize)) -> bool {
        let rules = self.rules;
        let upwards = (from.min(to), from.max(to));
        let edge = if rules.acyclic { upwards } else { (from, to) };
        let allowed = upwards.1 < self.vertices
            && (from != to || !(rules.no_loops || rules.acyclic))
            && (!rules.no_repeats
                || self
                    .seen
                    .insert(if rules.directed { edge } else { upwards }))
            && (!self.is_forest() || self.join(from, to));
        if allowed {
            self.edges.push(edge);
        }
        allowed
    }

    fn join(&mut self, first: usize, second: usize) -> bool {
        let (first, second) = (self.leader(first), self.leader(second));
        self.leaders[second] = first;
        first != second
    }

    fn leader(&mut self, mut vertex: usize) -> usize {
        while self.leaders[vertex] != vertex {
            self.leaders[vertex] = self.leaders[self.leaders[vertex]];
            vertex = self.leaders[vertex];
        }
        vertex
    }
}
