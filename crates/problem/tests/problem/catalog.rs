//! Finding problems by name, number, title and place.

use counterex_problem::{Catalog, Layout, Settings};

use crate::support::{Folder, assert_mentions, open, test_names};

fn checkout() -> (Folder, Catalog) {
    let folder = Folder::with(&[
        ("testcase/boj/type_metadata.yaml", "schemaVersion: 1"),
        ("testcase/boj/900/metadata.yaml", "title: 미로 만들기"),
        ("testcase/boj/2178/metadata.yaml", "title: 미로 걷기"),
        ("testcase/koi/2020/1/metadata.yaml", "title: 미로 그리기"),
    ]);
    let catalog = Catalog::new(Settings {
        checkout: Some(folder.path().into()),
        testlib: None,
    });
    (folder, catalog)
}

#[test]
fn every_bundled_problem_opens_by_each_of_its_names() {
    let catalog = Catalog::default();
    let listings = catalog.list(None).unwrap();
    assert!(listings.iter().any(|listing| listing.name == "wall-break"));
    for listing in listings {
        for name in listing.aliases.iter().chain([&listing.name]) {
            let problem = catalog.open(name).unwrap();
            assert_eq!((&problem.name, &problem.folder), (&listing.name, &None));
            assert!(problem.tests[0].is_sample && problem.statement.is_some());
            assert!(!problem.solutions[0].source.read().unwrap().is_empty());
        }
    }
}

#[test]
fn an_unknown_name_gets_a_remedy() {
    let table = [
        ("wallbreak", "did you mean `wall-break`?"),
        ("999999", "counterex config checkout DIR"),
        ("", "counterex list"),
    ];
    for (name, remedy) in table {
        let error = Catalog::default().open(name).unwrap_err();
        assert!(error.is_usage());
        assert_mentions(error, &[remedy]);
    }
}

#[test]
fn a_checkout_adds_numbers_but_bundled_aliases_win() {
    let (_folder, catalog) = checkout();
    assert_eq!(catalog.open("900").unwrap().title, "미로 만들기");
    assert_eq!(catalog.open("2178").unwrap().name, "maze");
    assert_eq!(catalog.open("boj/2178").unwrap().title, "미로 걷기");
    assert!(catalog.open("900").unwrap().allowances);
    assert!(!catalog.open("koi/2020/1").unwrap().allowances);
    assert_mentions(
        catalog.open("901").unwrap_err(),
        &["neither bundled nor in"],
    );
}

#[test]
fn a_search_lists_names_that_open_what_was_found() {
    let (_folder, catalog) = checkout();
    let names = |search| {
        let listings = catalog.list(Some(search)).unwrap().into_iter();
        listings.map(|listing| listing.name).collect::<Vec<_>>()
    };
    assert_eq!(names("미로"), ["900", "boj/2178", "koi/2020/1"]);
    assert_eq!(names("그리기 미로"), ["koi/2020/1"]);
    assert_eq!(names("MAZE"), ["maze"]);
}

#[test]
fn a_wrong_checkout_spoils_only_what_needs_it() {
    let folder = Folder::with(&[]);
    let catalog = Catalog::new(Settings {
        checkout: Some(folder.path().into()),
        testlib: None,
    });
    assert!(catalog.open("maze").is_ok());
    assert_mentions(catalog.check().unwrap_err(), &["is not a checkout"]);
}

#[test]
fn the_enclosing_problem_is_found_but_a_stray_input_is_none() {
    let folder = Folder::with(&[
        ("own/problem.toml", ""),
        ("own/solutions/accepted/correct.cpp", ""),
        ("own/tests/1.in", ""),
        ("own/tests/1.out", ""),
        ("plain/test/1.in", ""),
        ("plain/test/1.out", ""),
        ("stray/a.in", ""),
    ]);
    let enclosing = |path| {
        let found = Catalog::default().enclosing(&folder.join(path))?;
        Some(found.file_name()?.to_str()?.to_owned())
    };
    assert_eq!(
        enclosing("own/solutions/accepted/correct.cpp").unwrap(),
        "own"
    );
    assert_eq!(enclosing("own/tests").unwrap(), "own");
    assert_eq!(enclosing("plain/main.cpp").unwrap(), "plain");
    assert_eq!(enclosing("stray/main.cpp"), None);
}

#[test]
fn a_plain_folder_opens_with_or_without_its_test_subfolder() {
    let folder = Folder::with(&[
        ("generator.py", ""),
        ("test/random-1.in", "1"),
        ("test/random-1.ans", "2"),
        ("test/sample-1.in", "3"),
        ("test/sample-1.out", "4"),
    ]);
    for path in ["", "test"] {
        let problem = open(&folder.join(path)).unwrap();
        assert_eq!(problem.layout, Layout::Oj);
        assert_eq!(test_names(&problem), ["sample-1", "random-1"]);
        assert_eq!(problem.tests[1].answer().unwrap().unwrap(), b"2\n");
    }
}

#[test]
fn what_is_not_a_problem_is_named() {
    let folder = Folder::with(&[("a.zip", ""), ("a.cpp", "")]);
    let table = [
        ("", "is not a problem"),
        ("a.zip", "unzip"),
        ("a.cpp", "is a file"),
    ];
    for (path, explanation) in table {
        let error = open(&folder.join(path)).unwrap_err();
        assert!(error.is_usage());
        assert_mentions(error, &[explanation]);
    }
}
