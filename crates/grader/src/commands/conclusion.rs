//! From what an inquiry learnt to its report.

use std::collections::BTreeMap;

use counterex_runner::{CompileError, Limits, Source};

use crate::contestant::{Contestant, output_hint};
use crate::examiner::Examiner;
use crate::explain::values_that_matter;
use crate::inquiry::Inquiry;
use crate::leads::Lead;
use crate::minimise::Scope;
use crate::{
    AppliedLimits, Confinement, Counterexample, Coverage, GraderError, Judge, Minimality, Mode,
    Options, Place, Recheck, Report, Route, SCHEMA, Score, Stage, Symptom, TestResult, Verdict,
};

/// No picture is made of a larger input.
const LARGEST_PICTURE: u64 = 2_500;

/// What a command learnt besides the failures themselves.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) tests: Vec<TestResult>,
    pub(super) recheck: Option<Recheck>,
    pub(super) score: Option<Score>,
    pub(super) interrupted: bool,
    values_that_matter: BTreeMap<Symptom, Vec<Place>>,
}

impl Findings {
    pub(super) fn explain(
        &mut self,
        inquiry: &Inquiry<'_>,
        scope: Scope,
    ) -> Result<(), GraderError> {
        for lead in scope.select(inquiry) {
            inquiry.bench.begin(Stage::Explaining);
            if let Some(places) = values_that_matter(&inquiry.bench, &lead.confirmed)? {
                self.values_that_matter
                    .insert(lead.symptom().clone(), places);
            }
        }
        Ok(())
    }
}

pub(super) fn compile_error(blank: Report, error: CompileError) -> Report {
    Report {
        verdict: Verdict::CompileError,
        language: error.language,
        compiler_output: Some(error.output),
        hints: error.hints,
        ..blank
    }
}

impl Judge {
    pub(super) fn blank_report(&self, solution: &Source, mode: Mode, options: &Options) -> Report {
        let confinement = self.runner.confinement();
        Report {
            schema: SCHEMA,
            problem: self.problem.name.clone(),
            solution: solution.name().to_owned(),
            verdict: Verdict::Accepted,
            seed: options.seed,
            cases_run: 0,
            counterexamples: Vec::new(),
            tests: (mode == Mode::Grade).then(Vec::new),
            mode,
            all: options.all,
            language: String::new(),
            limits: applied(self.problem.limits),
            coverage: Coverage::default(),
            sandbox: Confinement {
                layers: confinement.layers,
                missing: confinement.missing,
            },
            elapsed_ms: 0,
            interrupted: false,
            compiler_output: None,
            hints: Vec::new(),
            notes: Vec::new(),
            recheck: None,
            score: None,
            shard: options.shard,
            seat: None,
            fingerprint: None,
            replay: None,
        }
    }

    pub(super) fn conclude(
        &self,
        blank: Report,
        contestant: &Contestant<'_>,
        inquiry: &Inquiry<'_>,
        scope: Scope,
        mut findings: Findings,
    ) -> Result<Report, GraderError> {
        if inquiry.largest_size.is_none() && blank.shard.is_none() {
            return Err(if findings.interrupted {
                GraderError::Interrupted
            } else {
                self.nothing_to_run()
            });
        }
        let counterexample = |lead: &Lead| Counterexample {
            values_that_matter: findings.values_that_matter.remove(lead.symptom()),
            ..self.counterexample(contestant, lead, scope.minimality(inquiry, lead))
        };
        let counterexamples: Vec<Counterexample> = scope
            .select(inquiry)
            .into_iter()
            .map(counterexample)
            .collect();
        let verdict = match blank.mode {
            Mode::Grade => inquiry.leads.first().map(|lead| lead.symptom().verdict()),
            Mode::Find | Mode::Shrink => counterexamples.first().map(|smallest| smallest.verdict),
        };
        Ok(Report {
            verdict: verdict.unwrap_or(Verdict::Accepted),
            cases_run: contestant.program.executions(),
            tests: blank.tests.and(Some(findings.tests)),
            language: contestant.program.language().to_owned(),
            limits: applied(contestant.limits),
            coverage: self.coverage(inquiry),
            elapsed_ms: contestant.clock().as_millis() as u64,
            interrupted: findings.interrupted,
            notes: self.notes(contestant, inquiry, blank.mode),
            recheck: findings.recheck,
            score: findings.score,
            counterexamples,
            ..blank
        })
    }

    fn counterexample(
        &self,
        contestant: &Contestant<'_>,
        lead: &Lead,
        minimality: Minimality,
    ) -> Counterexample {
        let (case, failure) = (lead.case(), &lead.confirmed.failure);
        let expected = failure.expected.as_deref().unwrap_or_default().to_owned();
        let actual = String::from_utf8_lossy(&failure.outcome.stdout).into_owned();
        let mut hints = contestant.program.hints(&failure.outcome);
        if hints.is_empty()
            && failure.symptom.verdict() == Verdict::WrongAnswer
            && !self.output_judge.is_interactive()
        {
            hints.extend(output_hint(&expected, &actual).map(str::to_owned));
        }
        let picture = (case.size <= LARGEST_PICTURE)
            .then(|| self.space.picture(case))
            .flatten();
        let solver = self.reference.solver().filter(|_| picture.is_some());
        let route = solver.and_then(|solver| solver.route(&case.text).ok().flatten());
        Counterexample {
            verdict: failure.symptom.verdict(),
            input: case.text.to_string(),
            symptom: failure.symptom.clone(),
            size: case.size,
            size_text: self.space.describe_size(case.size),
            found_by: lead.found_by.clone(),
            found_size: lead.found_size,
            found_size_text: self.space.describe_size(lead.found_size),
            cpu_ms: failure.outcome.cpu.as_millis() as u64,
            memory_kb: failure.outcome.memory_kb,
            checker_message: failure.checker_message.clone(),
            stderr: String::from_utf8_lossy(&failure.outcome.stderr).into_owned(),
            flaky: lead.confirmed.flaky,
            route: route.map(|route| Route {
                cells: route.cells,
                broken: route.broken,
            }),
            values_that_matter: None,
            saved_to: None,
            replay: None,
            expected,
            actual,
            minimality,
            hints,
            picture,
        }
    }

    fn coverage(&self, inquiry: &Inquiry<'_>) -> Coverage {
        let sweep = &inquiry.sweep;
        let below = if self.reference.is_missing() {
            sweep.run_below()
        } else {
            sweep.checked_below()
        };
        let whole_space = below == u64::MAX;
        let complete_size =
            (below > sweep.smallest_size()).then(|| sweep.latest_size().min(below - 1));
        let describe = |size: u64| self.space.describe_size(size);
        Coverage {
            complete_size,
            complete_size_text: complete_size.map(describe),
            whole_space,
            largest_size_text: inquiry.largest_size.map(describe),
            ..inquiry.coverage.clone()
        }
    }

    fn notes(&self, contestant: &Contestant<'_>, inquiry: &Inquiry<'_>, mode: Mode) -> Vec<String> {
        let mut notes = self.problem.notes.clone();
        let stored_tests_decide =
            mode == Mode::Grade && self.has_only_stored_tests() && inquiry.leads.is_empty();
        if !stored_tests_decide {
            notes.extend(self.space.warnings());
        }
        let is_authored = |lead: &&Lead| lead.confirmed.question.answer.is_some();
        if !self.space.checks_validity() && !inquiry.leads.smallest_first().iter().all(is_authored)
        {
            notes.push("Validity was not checked, since there is no format or validator: read the input against the statement.".into());
        }
        if contestant.lacked_an_answer() {
            notes.push(self.reference.caveat(&*self.space));
        }
        if let Some(reason) = contestant.program.cold_reason() {
            notes.push(format!(
                "Every case from then on got a fresh process, which is slower, because {reason}."
            ));
        }
        notes.extend(inquiry.notes.iter().cloned());
        notes
    }

    fn nothing_to_run(&self) -> GraderError {
        let mut lines = vec![
            "there is no case to run. Give a source of inputs with --format, --generator or --validator, \
             or loosen --max-size, --strategy, --cases or --time."
                .to_owned(),
        ];
        lines.extend(self.space.warnings());
        GraderError::Usage(lines.join("\n"))
    }
}

fn applied(limits: Limits) -> AppliedLimits {
    AppliedLimits {
        time_ms: limits.cpu.as_millis() as u64,
        memory_kb: limits.memory_bytes >> 10,
    }
}
