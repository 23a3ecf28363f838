//! A package's input validators and output validators.

use counterex_runner::{MAX_SOURCE_BYTES, Source};
use counterex_text::decode;

use super::MANIFEST;
use super::manifest::Manifest;
use crate::location::Location;
use crate::{Checker, Comparison, Problem, ProblemError, Validator};

/// Generated cases are treated like the last test: groups go from the easiest to the most general.
pub(super) fn add_validators(
    manifest: &Manifest,
    problem: &mut Problem,
) -> Result<(), ProblemError> {
    let mut entries = programs_in(&manifest.folder.join("input_validators"))?;
    entries.extend(programs_in(
        &manifest.folder.join("input_format_validators"),
    )?);
    let mut scripts = Vec::new();
    for entry in entries {
        let name = entry.name();
        match &*entry.extension() {
            "ctd" => scripts.push((name, "Checktestdata")),
            "viva" => scripts.push((name, "VIVA")),
            _ => {
                let last = problem.tests.last();
                let args = last.map(|test| test.validator_args.for_validator(&name));
                problem.validators.push(Validator {
                    source: source(manifest, &entry)?,
                    args: args.unwrap_or_default().to_vec(),
                    name,
                });
            }
        }
    }
    for (name, language) in scripts {
        problem.notes.push(format!(
            "The input validator {name} is not run: counterex does not support {language}."
        ));
    }
    Ok(())
}

pub(super) fn add_checker(manifest: &Manifest, problem: &mut Problem) -> Result<(), ProblemError> {
    problem.checker_args = match problem.tests.last() {
        Some(last) => last.checker_args.clone(),
        None => manifest.validator_flags.clone(),
    };
    let place = manifest.folder.join(MANIFEST);
    let mut sources = Vec::new();
    for entry in output_validators(&manifest.folder)? {
        sources.push(source(manifest, &entry)?);
    }
    let needs_program = manifest.has_custom_validation || manifest.is_interactive;
    if manifest.is_legacy && !needs_program && !sources.is_empty() {
        let note = "The output validator is not used: problem.yaml lacks `validation: custom`.";
        problem.notes.push(note.to_owned());
        sources.clear();
    }
    problem.checker = match sources.len() {
        0 if needs_program => {
            let fault = format!("{place} calls for an output validator, but there is none");
            return Err(ProblemError::broken(fault)
                .remedy("put it in output_validator/, or in output_validators/ (legacy)"));
        }
        0 => Checker::Compare(default_validator(problem)?),
        1 if manifest.is_interactive => Checker::Interactive(sources.remove(0)),
        _ if manifest.is_interactive => {
            return Err(ProblemError::unsupported(place, "more than one interactor"));
        }
        _ => Checker::Icpc(sources),
    };
    Ok(())
}

/// Also checks each test's own flags, so that a bad one is not met in the middle of a run.
fn default_validator(problem: &Problem) -> Result<Comparison, ProblemError> {
    let read = |place: &str, flags| {
        Comparison::from_icpc_flags(flags)
            .map_err(|fault| ProblemError::broken(format!("{}, {place}: {fault}", problem.name)))
    };
    for test in &problem.tests {
        read(&format!("test {}", test.name), &test.checker_args)?;
    }
    read(MANIFEST, &problem.checker_args)
}

fn output_validators(package: &Location) -> Result<Vec<Location>, ProblemError> {
    let folder = package.join("output_validator");
    let entries = programs_in(&folder)?;
    match entries.len() {
        0 => programs_in(&package.join("output_validators")),
        // The drafts kept the program one level down.
        1 if entries[0].is_folder() => Ok(entries),
        1 if folder.children()?.len() == 1 && !entries[0].extension().is_empty() => Ok(entries),
        _ => Ok(vec![folder]),
    }
}

/// Each file or folder is a program, apart from notes, headers and what the format tells us to skip.
pub(super) fn programs_in(folder: &Location) -> Result<Vec<Location>, ProblemError> {
    let mut entries = folder.children()?;
    entries.retain(|entry| {
        let is_support = is_header(entry) || matches!(&*entry.extension(), "md" | "txt");
        !(is_support || entry.name().starts_with('-') || entry.name() == "README")
    });
    Ok(entries)
}

fn is_header(file: &Location) -> bool {
    matches!(&*file.extension(), "h" | "hh" | "hpp")
}

/// The program at `entry`, with the package's constants filled in.
pub(super) fn source(manifest: &Manifest, entry: &Location) -> Result<Source, ProblemError> {
    let constants = &manifest.constants;
    if constants.is_empty() {
        return Ok(entry.source());
    }
    let files = match entry.is_folder() {
        true => entry.descendants()?,
        false => vec![(entry.name(), entry.clone())],
    };
    let mut texts = Vec::new();
    for (name, file) in files {
        texts.push((name, decode(&file.read(MAX_SOURCE_BYTES)?), file));
    }
    if !texts.iter().any(|(_, text, _)| constants.occur_in(text)) {
        return Ok(entry.source());
    }
    let (headers, others): (Vec<_>, Vec<_>) =
        texts.into_iter().partition(|each| is_header(&each.2));
    let Ok([(_, text, main)]) = <[_; 1]>::try_from(others) else {
        let feature = "constants in a program of several source files";
        return Err(ProblemError::unsupported(entry, feature));
    };
    let mut source = Source::text(main.to_string(), constants.substitute(text));
    for (name, text, _) in headers {
        source = source.header(name, constants.substitute(text));
    }
    Ok(source)
}
