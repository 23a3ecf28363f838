//! Parts given on the spot.

use std::time::Duration;

use counterex_problem::{Catalog, Parts, Problem, ProblemError};

use crate::support::{Folder, assert_mentions, file_names};

fn with_checker(checker: &str) -> Result<Problem, ProblemError> {
    let parts = Parts {
        checker: Some(checker.to_owned()),
        ..Parts::default()
    };
    Catalog::default().with_parts(None, parts)
}

#[test]
fn parts_replace_only_their_counterparts() {
    let folder = Folder::with(&[("brute.py", "")]);
    let catalog = Catalog::default();
    let parts = Parts {
        reference: Some(folder.join("brute.py")),
        time_limit: Some(Duration::from_secs(9)),
        ..Parts::default()
    };
    let problem = catalog
        .with_parts(catalog.open("maze").ok(), parts)
        .unwrap();
    assert!(problem.solver.is_none() && problem.format.is_some());
    assert_eq!(file_names(&problem.references), ["brute.py"]);
    assert_eq!(problem.limits.cpu.as_secs(), 9);
    assert!(problem.limits.wall > problem.limits.cpu);
    assert_eq!(problem.limits.memory_bytes, 192 << 20);
}

#[test]
fn a_bad_part_is_the_fault_of_the_call() {
    let format = Parts {
        format: Some("n:1..8; a:[1..9; k]".to_owned()),
        ..Parts::default()
    };
    let generator = Parts {
        generator: Some("gone.py".into()),
        ..Parts::default()
    };
    let table = [
        (
            Catalog::default().with_parts(None, format),
            "--format:1:18:",
        ),
        (
            Catalog::default().with_parts(None, generator),
            "--generator gone.py: no such file",
        ),
        (with_checker("float:-1"), "float:1e-6"),
        (with_checker("icpc:gone.py"), "gone.py: no such file"),
    ];
    for (result, explanation) in table {
        let error = result.unwrap_err();
        assert!(error.is_usage());
        assert_mentions(error, &[explanation]);
    }
}

#[test]
fn a_checker_is_known_by_its_name_or_its_text() {
    let folder = Folder::with(&[
        ("statuses.py", "exit(42 if right else 43)"),
        ("plain.py", "exit(0 if total == 42 else 1)"),
        (
            "library.cpp",
            "#include \"testlib.h\"\nint sizes[] = {42, 43};",
        ),
        ("testlib.h", ""),
    ]);
    let path = |name| folder.join(name).display().to_string();
    let table = [
        ("float:1e-9".to_owned(), "within 1e-9 absolute"),
        ("lines".to_owned(), "lines"),
        (path("statuses.py"), "(ICPC)"),
        (path("plain.py"), "(testlib)"),
        (path("library.cpp"), "(testlib)"),
        (format!("icpc:{}", path("plain.py")), "(ICPC)"),
    ];
    for (checker, description) in table {
        assert_mentions(with_checker(&checker).unwrap().checker, &[description]);
    }
}
