//! Resolves trees and graphs.

use super::modifiers::Modifiers;
use super::names::Names;
use super::scalars::unknown_type;
use super::unsatisfiable;
use crate::syntax::{Declaration, GRAPH_WORDS, Node, Parsed, Span};
use crate::{Block, Count, Expr, Field, FormatError, Graph, Repeat, Scalar, Shape, Variant};

pub(super) fn is_graph(declaration: &Declaration) -> bool {
    matches!(&declaration.kind.node, Node::Call(function, ..) if matches!(&*function.text, "tree" | "graph" | "dag"))
}

impl Names<'_> {
    /// `weights` are the fields that follow on the line. Two names are those of the ends.
    pub(super) fn edges(
        &self,
        declaration: &Declaration,
        weights: &[Declaration],
    ) -> Parsed<Field> {
        let span = &declaration.kind.span;
        let (mut weights, mut words) = (weights.to_vec(), declaration.modifiers.clone());
        if let Some(last) = weights.last_mut() {
            // A word for the whole graph may also follow its last weight.
            words.extend(
                last.modifiers
                    .extract_if(.., |word| GRAPH_WORDS.contains(&&*word.name.text)),
            );
        }
        let mut modifiers = Modifiers::new(&words);
        let (graph, count, weight) = self.graph(declaration, &mut modifiers)?;
        weights.splice(..0, weight);
        modifiers.finish("this graph")?;
        self.check_edge_count(&graph, &count, span)?;

        let is_free = |end: &&str| {
            !self.is_visible(end)
                && weights
                    .iter()
                    .flat_map(|weight| &weight.names)
                    .all(|name| name.text != *end)
        };
        let (name, ends) = match &declaration.names[..] {
            [from, to] => (None, [&*from.text, &*to.text]),
            names if ["u", "v"].iter().all(is_free) => (names.first(), ["u", "v"]),
            names => (
                names.first(),
                ["an edge's first end", "an edge's second end"],
            ),
        };
        let mut block = Block {
            is_edge: true,
            ..Block::default()
        };
        for end in ends {
            block.fields.push(Field {
                name: end.to_owned(),
                shape: Shape::Scalar(self.vertex(&graph.vertices, graph.base, span)?),
                ends_line: !block.fields.is_empty() && weights.is_empty(),
                span: span.clone(),
            });
        }
        let mut repeat = Repeat::new(Count::Exact(count));
        super::repeats::take_arrangements(&mut repeat, &mut weights, block.fields.len());
        super::lines::add_line(&mut block, &weights, &self.enter(&[]))?;
        if let Some(long) = block.fields.iter().find(|field| field.shape.has_lines()) {
            return Err(super::lines::not_alone(&long.span));
        }
        repeat.variants.push(Variant { block, times: None });
        repeat.graph = Some(graph);
        Ok(self.field(name, Shape::Repeat(repeat), span))
    }

    /// The graph, its number of edges, and a weight that is given as an argument.
    fn graph(
        &self,
        declaration: &Declaration,
        modifiers: &mut Modifiers,
    ) -> Parsed<(Graph, Expr, Option<Declaration>)> {
        let span = &declaration.kind.span;
        let Node::Call(function, arguments, named) = &declaration.kind.node else {
            return Err(unknown_type("graph", span));
        };
        let (is_tree, is_dag) = (function.text == "tree", function.text == "dag");
        let (vertices, count) =
            match modifiers.absorb(arguments, named, if is_tree { 1 } else { 2 })[..] {
                _ if declaration.names.len() > 2 => return Err(unknown_type(&function.text, span)),
                [vertices] if is_tree => (vertices, self.integer(vertices)?.plus(-1)),
                [vertices, edges] if !is_tree => (vertices, self.exact_count(edges)?),
                _ => return Err(unknown_type(&function.text, span)),
            };
        let weight = ["w", "weight", "weights"]
            .into_iter()
            .find_map(|word| modifiers.value(word));
        let weight = weight.map(|kind| Declaration {
            names: vec![crate::syntax::Name {
                text: "w".to_owned(),
                span: kind.span.clone(),
            }],
            modifiers: Vec::new(),
            span: kind.span.clone(),
            kind,
        });
        let directed = !is_tree && (modifiers.flag("directed") || is_dag);
        if !directed {
            modifiers.flag("undirected");
        }
        let acyclic = modifiers.flag("acyclic") || is_tree || is_dag;
        let simple = modifiers.switch("simple");
        let mut allows = |word, is_possible: bool| {
            is_possible && simple != Some(true) && (modifiers.flag(word) || simple == Some(false))
        };
        let graph = Graph {
            loops: allows("loops", !acyclic),
            multi: allows("multi", directed || !acyclic),
            vertices: self.exact_count(vertices)?,
            base: self.base(modifiers)?,
            connected: modifiers.flag("connected") || is_tree,
            ordered: modifiers.flag("ordered"),
            directed,
            acyclic,
        };
        Ok((graph, count, weight))
    }

    fn check_edge_count(&self, graph: &Graph, count: &Expr, span: &Span) -> Parsed<()> {
        let vertices = self.count_interval(&Count::Exact(graph.vertices.clone()));
        let edges = self.count_interval(&Count::Exact(count.clone()));
        let pairs = vertices.high * (vertices.high - 1) / 2;
        let both_ways = graph.directed && !graph.acyclic && !graph.ordered;
        let room = match graph.acyclic && !graph.directed {
            true => (vertices.high - 1).max(0),
            false => pairs * (1 + i128::from(both_ways)) + vertices.high * i128::from(graph.loops),
        };
        if edges.low > room && !(graph.multi && room > 0) {
            return Err(unsatisfiable(
                span,
                format!("there is room for {room} edges at most"),
            ));
        }
        if graph.connected && edges.high < vertices.low - 1 {
            return Err(unsatisfiable(
                span,
                "there are too few edges to connect the vertices",
            ));
        }
        Ok(())
    }

    pub(super) fn base(&self, modifiers: &mut Modifiers) -> Parsed<i64> {
        let Some(base) = modifiers.value("base") else {
            return Ok(1);
        };
        match self.constant(&base)? {
            base @ (0 | 1) => Ok(base),
            _ => Err(FormatError::new(&base.span, "the base must be 0 or 1")
                .help("it is the number of the first vertex")),
        }
    }

    /// One of `count` numbers from `base`.
    pub(super) fn vertex(&self, count: &Expr, base: i64, span: &Span) -> Parsed<Scalar> {
        self.integers(
            Expr::Constant(base.into()),
            count.clone().plus(i128::from(base) - 1),
            span,
        )
    }
}
