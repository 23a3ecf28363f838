use counterex_input::Format;

use super::Declared;
use crate::{Case, Edge, Halt, InputSpace, Picture, Probe, SpaceError};

const WALLS: &str = "n:1..1000 m:1..1000; g: grid(n, m, open='0', wall='1')
require g[1][1] == '0'; require g[n][m] == '0'";

fn declared(source: &str) -> Declared {
    Declared::new(Format::parse(source).unwrap()).unwrap()
}

fn valid(space: &Declared, text: &str) -> Case {
    space.validate(text).unwrap().unwrap()
}

fn picture(source: &str, text: &str) -> Option<Picture> {
    let space = declared(source);
    space.picture(&valid(&space, text))
}

fn edge(from: i64, to: i64, label: Option<&str>) -> Edge {
    Edge {
        from,
        to,
        label: label.map(str::to_owned),
    }
}

#[test]
fn an_input_is_measured_and_given_in_its_plain_form() {
    let case = valid(&declared(WALLS), "2   3\n011\n010\n");
    assert_eq!(
        (case.size, case.distance, &*case.text),
        (8, 6, "2 3\n011\n010\n")
    );
}

#[test]
fn an_invalid_input_is_rejected_with_its_place() {
    let rejection = declared(WALLS)
        .validate("2 2\n00\n20\n")
        .unwrap()
        .unwrap_err();
    assert_eq!(rejection.place, Some((3, 1)));
}

#[test]
fn only_a_grid_with_nothing_but_its_dimensions_is_counted_in_cells() {
    assert_eq!(declared(WALLS).describe_size(8), "6 cells");
    assert_eq!(declared(WALLS).describe_size(3), "1 cell");
    assert_eq!(
        declared("n:1..9; grid(n, n, 'ab')").describe_size(10),
        "9 cells"
    );
    assert_eq!(
        declared("n:1..9 k:1..9; grid(n, n, 'ab')").describe_size(6),
        "6 values"
    );
    assert_eq!(
        declared("n:1..1e4; [1..9; n]").describe_size(1_001),
        "1,001 values"
    );
}

#[test]
fn every_recipe_is_made_again_from_its_name() {
    let space = declared(WALLS);
    for recipe in space.recipes(200) {
        let case = space.adversarial(&recipe, 1).unwrap().unwrap();
        assert!(case.size <= 200);
        assert_eq!(valid(&space, &case.text), case);
        assert_eq!(space.adversarial(&recipe, 1).unwrap(), Some(case));
    }
}

#[test]
fn variations_change_one_value_and_keep_the_rules() {
    let space = declared(WALLS);
    let variations = space.variations(&valid(&space, "1 3\n010\n")).unwrap();
    let changed: Vec<_> = (variations.iter())
        .flat_map(|variation| {
            variation
                .changed
                .iter()
                .map(|case| (variation.span.clone(), &*case.text))
        })
        .collect();
    assert_eq!((variations.len(), changed), (5, vec![(5..6, "1 3\n000\n")]));
}

#[test]
fn a_grid_is_pictured_with_its_line_and_its_wall() {
    let rows = vec![vec!["0".to_owned(), "1".to_owned(), "0".to_owned()]];
    let wall = Some("1".to_owned());
    assert_eq!(
        picture(WALLS, "1 3\n010\n"),
        Some(Picture::Grid {
            first_line: 1,
            rows,
            wall
        })
    );
    assert_eq!(picture("n:1..9; [1..9; n]", "1\n5\n"), None);
}

#[test]
fn trees_are_pictured_however_they_are_written() {
    let tree = |edges| {
        Some(Picture::Tree {
            vertices: vec![1, 2, 3],
            edges,
        })
    };
    let weighted = vec![edge(1, 2, Some("7")), edge(3, 2, Some("8"))];
    assert_eq!(
        picture("n:2..9; tree(n) w:1..9", "3\n1 2 7\n3 2 8\n"),
        tree(weighted)
    );
    assert_eq!(
        picture("n:2..9; parents(n)", "3\n1 2\n"),
        tree(vec![edge(1, 2, None), edge(2, 3, None)])
    );
    assert_eq!(
        picture("n:2..9; parents(n, root=0)", "3\n2 0 2\n"),
        tree(vec![edge(2, 1, None), edge(2, 3, None)])
    );
}

#[test]
fn lone_vertices_are_pictured_only_where_they_are_few() {
    let source = "n:2..1e9 m:1..9; graph(n, m) directed";
    let graph = |vertices| {
        Some(Picture::Graph {
            vertices,
            edges: vec![edge(3, 1, None)],
            directed: true,
        })
    };
    assert_eq!(picture(source, "3 1\n3 1\n"), graph(vec![1, 2, 3]));
    assert_eq!(picture(source, "1000000000 1\n3 1\n"), graph(vec![1, 3]));
}

#[test]
fn a_format_that_nothing_satisfies_is_refused() {
    let format = Format::parse("n:1..20; require n * n == 50").unwrap();
    assert!(
        matches!(Declared::new(format), Err(SpaceError::Broken(message)) if message.contains("n * n == 50"))
    );
}

#[test]
fn a_format_whose_inputs_are_too_rare_still_validates() {
    let space = declared("a:[1..1e9; 2]; require a[1] * a[2] == 99991 * 999983 * 1009");
    assert_eq!(valid(&space, "100890919 999983\n").size, 2);
    assert!(matches!(space.random(1, 0, 99), Err(SpaceError::Broken(_))));
}

#[test]
fn a_cap_on_the_size_is_a_warning() {
    assert_eq!(declared(WALLS).warnings(), Vec::<String>::new());
    assert!(declared("n:1..1e9; [1..9; n]").warnings()[0].contains("12,000,000 values"));
}

/// Fails on any input that has the digit 7, and keeps the last such.
struct Sevens(Case);

impl Probe for Sevens {
    fn first_failing(&mut self, candidates: &[Case]) -> Result<Option<usize>, Halt> {
        let failing = candidates.iter().position(|case| case.text.contains('7'));
        if let Some(position) = failing {
            self.0 = candidates[position].clone();
        }
        Ok(failing)
    }

    fn check_time(&mut self) -> Result<(), Halt> {
        Ok(())
    }
}

#[test]
fn shrinking_offers_cases_measured_as_validated_ones_are() {
    let space = declared("n:1..6; [1..9; n]");
    let start = valid(&space, "4\n3 9 7 2\n");
    let mut probe = Sevens(start.clone());
    space.shrink(&start, &mut probe).unwrap();
    assert_eq!(probe.0, valid(&space, "1\n7\n"));
}
