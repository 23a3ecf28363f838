//! Smaller inputs that keep a failure.
//!
//! A pass (`passes`) makes a rough edit to the best input so far: it cuts items out (`cut`) or
//! changes numbers (`numbers`). The edit is then made to fit the format again (`repair`), and is
//! offered only if it is valid, new and smaller (`search`).

mod cut;
mod indices;
mod numbers;
mod passes;
mod places;
mod probe;
mod repair;
mod search;
mod sweep;

use counterex_input::{Format, Input};

pub use probe::{Candidate, Probe};
use search::{Effort, Search};

/// Offers ever smaller valid inputs to `probe` until no step keeps the failure, and gives the
/// last one that did. `input` must be valid, and is taken to fail.
///
/// The steps depend on the probe's answers alone. Bold ones come first, as a probe may afford only
/// a few failing runs. The larger an input is, the fewer of its fine steps are tried.
pub fn shrink<P: Probe>(format: &Format, input: Input, probe: &mut P) -> Result<Input, P::Error> {
    let mut stopped = None;
    let mut probe = probe::Erased {
        probe,
        error: &mut stopped,
    };
    let mut search = Search::new(format, input, &mut probe);
    // The probe's own error says why the search stopped.
    let _ = run(&mut search);
    let best = search.best().input.clone();
    drop(search);
    stopped.map_or(Ok(best), Err)
}

fn run(search: &mut Search) -> search::Step<()> {
    loop {
        search.effort = Effort::Quick;
        while search.improves(passes::DELETING)? {}
        if search.improves(passes::LOWERING)? {
            continue;
        }
        search.effort = Effort::Thorough;
        if search.is_worth_effort()
            && (search.improves(passes::DELETING)? || search.improves(passes::LOWERING)?)
        {
            continue;
        }
        // Ordinary steps are likelier to work than another escape, so one is enough.
        let mut escapes = passes::ESCAPING.chunks(1).map(|pass| search.improves(pass));
        if escapes
            .find(|outcome| !matches!(outcome, Ok(false)))
            .transpose()?
            .is_none()
        {
            return Ok(());
        }
    }
}
