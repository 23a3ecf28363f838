//! `shrink`: starting from an input that the user gives.

use counterex_space::Case;

use crate::GraderError;
use crate::examiner::Question;
use crate::inquiry::Inquiry;
use crate::search::{Lane, Search};

pub(super) fn start(inquiry: &mut Inquiry<'_>, case: &Case) -> Result<(), GraderError> {
    let given = Lane::given(vec![Question::new("the given input", case.clone())]);
    Search::new(vec![given.measured()]).proceed(inquiry, true)
}
