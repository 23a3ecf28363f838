//! A checkout of testcase.ac: `testcase/JUDGE/ID/`, where an id may have several levels.

use std::path::{Component, Path, PathBuf};

use crate::layout::testcase_ac;
use crate::location::Location;
use crate::stored::natural_key;
use crate::{Layout, Listing, ProblemError};

/// The judge whose problems go by their number alone.
const MAIN_JUDGE: &str = "boj";

pub(crate) struct Checkout {
    /// The folder that holds one folder for each judge.
    judges: PathBuf,
}

impl Checkout {
    /// `root` is the repository, its `testcase` folder, or the main judge's folder in that.
    pub(crate) fn at(root: &Path) -> Result<Self, ProblemError> {
        let above = root.parent().filter(|_| root.ends_with(MAIN_JUDGE));
        let judges = Some(root.join("testcase"))
            .filter(|judges| judges.is_dir())
            .or_else(|| root.join(MAIN_JUDGE).is_dir().then(|| root.to_owned()))
            .or_else(|| above.filter(|_| root.is_dir()).map(PathBuf::from));
        judges.map(|judges| Self { judges }).ok_or_else(|| {
            let root = root.display();
            ProblemError::usage(format!("{root} is not a checkout of testcase.ac")).remedy(
                "name the folder that holds `testcase` with `counterex config checkout DIR`",
            )
        })
    }

    /// `name` is a number, or a path such as `boj/1000`.
    pub(crate) fn find(&self, name: &str) -> Option<PathBuf> {
        let is_plain = |part| matches!(part, Component::Normal(_));
        if name.is_empty() || !Path::new(name).components().all(is_plain) {
            return None;
        }
        [self.judges.join(MAIN_JUDGE), self.judges.clone()]
            .into_iter()
            .map(|folder| folder.join(name))
            .find(|folder| testcase_ac::holds_problem(&Location::disk(folder)))
    }

    /// Every problem. A number that `is_taken` is listed with its judge, as it has to be opened.
    pub(crate) fn listings(
        &self,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<Vec<Listing>, ProblemError> {
        let mut listings = Vec::new();
        for judge in Location::disk(&self.judges).children()? {
            collect(&judge, judge.name(), &mut listings)?;
        }
        for listing in &mut listings {
            if let Some((MAIN_JUDGE, number)) = listing.name.split_once('/')
                && !is_taken(number)
            {
                listing.name = number.to_owned();
            }
        }
        listings.sort_by_cached_key(|listing| natural_key(&listing.name));
        Ok(listings)
    }
}

fn collect(
    folder: &Location,
    name: String,
    listings: &mut Vec<Listing>,
) -> Result<(), ProblemError> {
    if testcase_ac::holds_problem(folder) {
        listings.push(Listing {
            name,
            title: testcase_ac::title(folder).unwrap_or_default(),
            aliases: Vec::new(),
            layout: Layout::TestcaseAc,
        });
        return Ok(());
    }
    folder.refuse_loop()?;
    for child in folder.children()? {
        collect(&child, format!("{name}/{}", child.name()), listings)?;
    }
    Ok(())
}
