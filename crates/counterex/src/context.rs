//! From arguments to a runner, a problem and a judge.

use std::path::Path;
use std::sync::OnceLock;

use counterex_grader::{Judge, Setup};
use counterex_problem::{Catalog, Layout, Parts, Problem};
use counterex_runner::{Cancel, Runner, SandboxPolicy, Settings, Source};

use crate::cli::{MachineArgs, ProblemArgs};
use crate::failure::{Failure, Status};
use crate::output;
use crate::store::{Config, folders};

/// Set by Ctrl-C once this has been called. A second Ctrl-C ends the process at once.
pub(crate) fn interrupt() -> &'static Cancel {
    static INTERRUPT: OnceLock<Cancel> = OnceLock::new();
    INTERRUPT.get_or_init(|| {
        let interrupt = Cancel::new();
        let flag = interrupt.clone();
        // Without the handler Ctrl-C just kills the judge, which leaves nothing running either.
        let _ = ctrlc::try_set_handler(move || {
            if flag.is_cancelled() {
                std::process::exit(Status::Interrupted as i32);
            }
            flag.cancel();
        });
        interrupt
    })
}

pub(crate) fn runner(machine: &MachineArgs) -> Result<Runner, Failure> {
    let mut settings = Settings::new(folders::cache()?);
    settings.languages_file = Some(folders::languages_file()?);
    settings.warm = !machine.cold;
    settings.interrupt = interrupt().clone();
    settings.sandbox = match (machine.no_sandbox, machine.require_sandbox) {
        (true, _) => SandboxPolicy::Off,
        (_, true) => SandboxPolicy::Required,
        _ => SandboxPolicy::BestEffort,
    };
    Ok(Runner::new(settings)?)
}

/// A runner for programs that the user may not trust. Says so if it cannot confine them.
pub(crate) fn confining_runner(machine: &MachineArgs) -> Result<Runner, Failure> {
    let runner = runner(machine)?;
    let missing = runner.confinement().missing;
    if !missing.is_empty() && !machine.no_sandbox && !machine.require_sandbox {
        output::warn(&format!(
            "programs are not fully confined here (missing: {}), so run only code that you trust; \
             `counterex doctor` has the details",
            missing.join(", ")
        ));
    }
    Ok(runner)
}

pub(crate) fn catalog() -> Result<Catalog, Failure> {
    Ok(Catalog::new(Config::load()?.with_environment().settings()))
}

/// The problem that `args` describe. Without `-p` it is looked for around `solution`, then here.
pub(crate) fn problem(args: &ProblemArgs, solution: Option<&Path>) -> Result<Problem, Failure> {
    let catalog = catalog()?;
    let has_inputs = args.format.is_some() || args.generator.is_some() || args.validator.is_some();
    let base = match &args.problem {
        Some(name) => Some(catalog.open(name)?),
        None if has_inputs && args.reference.is_some() => None,
        None => {
            let mut places = solution.into_iter().chain([Path::new(".")]);
            let folder = places.find_map(|place| catalog.enclosing(place));
            let nearby = folder
                .map(|folder| catalog.open(&folder.to_string_lossy()))
                .transpose()?;
            // Stray NAME.in files look like a folder of tests, but need not be this problem's.
            nearby.filter(|problem| !has_inputs || problem.layout != Layout::Oj)
        }
    };
    if base.is_none() && !has_inputs && args.reference.is_none() {
        return Err(Failure::usage(
            "no problem is named, and this is no problem's folder\n\
             Name one with -p (`counterex list` shows them), or describe it with --reference and \
             --format or --generator.",
        ));
    }
    let parts = Parts {
        format: args.format.clone(),
        reference: args.reference.clone(),
        generator: args.generator.clone(),
        validator: args.validator.clone(),
        checker: args.checker.clone(),
        time_limit: args.time_limit,
        memory_limit: args.memory_limit,
    };
    let mut problem = catalog.with_parts(base, parts)?;
    problem.allowances &= !args.no_allowances;
    Ok(problem)
}

/// A judge for `solutions`, which may be none.
pub(crate) fn judge(
    args: &ProblemArgs,
    machine: &MachineArgs,
    runner: &Runner,
    solutions: &[Source],
) -> Result<Judge, Failure> {
    let mut problem = problem(args, solutions.first().and_then(Source::path))?;
    problem.settle_time_limit(runner, &folders::cache()?)?;
    let mut setup = Setup::default();
    setup.workers = machine.jobs;
    setup.brute_force = args.reference.is_some();
    setup.solutions = solutions.to_vec();
    Ok(Judge::prepare(problem, runner.clone(), &setup)?)
}
