//! Dialogues between a solution and an interactor.

use std::time::Duration;

use counterex_runner::{Ending, Interaction, Job, Limits, Source};

use crate::support::{AMPLE, MEGABYTE, built, runner};

fn dialogue(solution: &str, interactor: &str, limits: Limits) -> Interaction {
    let [solution, interactor] = [solution, interactor]
        .map(|script| built(&Source::text("script", format!("#!/bin/sh\n{script}"))));
    let job = Job::new(b"", limits);
    runner()
        .interact((&solution, &job), (&interactor, &job))
        .unwrap()
}

fn endings(interaction: Interaction) -> (Ending, Ending, bool) {
    (
        interaction.solution.ending,
        interaction.interactor.ending,
        interaction.interactor_ended_first,
    )
}

#[test]
fn questions_get_their_answers() {
    let asker =
        "for n in $(seq 200); do echo $n; read m; [ $m = $((n * 2)) ] || exit 43; done; exit 42";
    let interaction = dialogue("while read n; do echo $((n * 2)); done", asker, AMPLE);
    assert!(interaction.solution.stdout.starts_with(b"2\n4\n"));
    assert_eq!(
        endings(interaction),
        (Ending::Exited(0), Ending::Exited(42), true)
    );
}

#[test]
fn the_side_that_ends_first_is_known() {
    let crash_first = dialogue("exit 1", "read n || exit 43", AMPLE);
    assert_eq!(
        endings(crash_first),
        (Ending::Exited(1), Ending::Exited(43), false)
    );
    let rejection_first = dialogue("read n || { echo more; exit 1; }", "exit 43", AMPLE);
    assert_eq!(
        endings(rejection_first),
        (Ending::Exited(1), Ending::Exited(43), true)
    );
}

#[test]
fn both_sides_may_write_much_before_they_read() {
    let script = "head -c 2000000 /dev/zero; exec > /dev/null; [ $(wc -c) = 2000000 ]";
    let interaction = dialogue(script, script, AMPLE);
    assert!(interaction.solution.succeeded() && interaction.interactor.succeeded());
}

#[test]
fn when_both_wait_the_solution_runs_out_of_time() {
    let interaction = dialogue(
        "read n",
        "read n || exit 43",
        Limits {
            wall: Duration::from_millis(200),
            ..AMPLE
        },
    );
    assert_eq!(
        endings(interaction),
        (Ending::TimeLimit, Ending::Exited(43), false)
    );
}

#[test]
fn endless_talk_meets_the_output_limit() {
    let interaction = dialogue(
        "exec yes",
        "cat > /dev/null",
        Limits {
            output_bytes: MEGABYTE,
            ..AMPLE
        },
    );
    assert_eq!(interaction.solution.ending, Ending::OutputLimit);
}
