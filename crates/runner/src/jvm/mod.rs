//! Compiled Java and Kotlin: finding the class to start, and fitting classes for a warm JVM.

mod class_file;
mod guarding;
mod hazards;
mod instructions;
mod polling;
mod stack_maps;

use std::path::Path;

use class_file::ClassFile;
pub(crate) use guarding::guarded_classes;
use walkdir::WalkDir;

use crate::RunnerError;
use crate::error::Attempt;

const PUBLIC: u16 = 0x1;
const PRIVATE: u16 = 0x2;
const STATIC: u16 = 0x8;
const WITH_ARGUMENTS: &str = "([Ljava/lang/String;)V";

/// From Java 25 on, `main` needs neither `static` nor its parameter.
const VERSION_WITH_SIMPLE_MAIN: u16 = 69;

/// The class to start. Of several: `Main`, the one that the file is named for, an outer one, and
/// then the first in the source.
pub(crate) fn main_class(
    folder: &Path,
    file_stem: &str,
    source: &str,
) -> Result<Option<String>, RunnerError> {
    let classes = read_classes(folder)?;
    let names = classes
        .iter()
        .flatten()
        .filter(|class| can_start(class))
        .filter_map(ClassFile::name);
    Ok(names.min_by_key(|name| {
        let simple = name.rsplit('.').next().unwrap_or_default();
        let names_the_file = simple
            .strip_suffix("Kt")
            .unwrap_or(simple)
            .eq_ignore_ascii_case(file_stem);
        let position = source
            .find(&format!("class {simple}"))
            .unwrap_or(usize::MAX);
        (
            simple != "Main",
            !names_the_file,
            simple.contains('$'),
            position,
        )
    }))
}

fn can_start(class: &ClassFile) -> bool {
    let is_simple =
        |(flags, descriptor)| flags & PRIVATE == 0 && [WITH_ARGUMENTS, "()V"].contains(&descriptor);
    has_classic_main(class)
        || (class.major_version >= VERSION_WITH_SIMPLE_MAIN && main_methods(class).any(is_simple))
}

fn has_classic_main(class: &ClassFile) -> bool {
    main_methods(class).any(|(flags, descriptor)| {
        flags & (PUBLIC | STATIC) == PUBLIC | STATIC && descriptor == WITH_ARGUMENTS
    })
}

/// The flags and the descriptor of each method named `main`.
fn main_methods(class: &ClassFile) -> impl Iterator<Item = (u16, &str)> {
    let named = class
        .methods
        .iter()
        .filter(|method| class.constants.text(method.name) == Some("main"));
    named.filter_map(|method| Some((method.flags, class.constants.text(method.descriptor)?)))
}

/// Each class under `folder`; `None` for one that is not understood.
fn read_classes(folder: &Path) -> Result<Vec<Option<ClassFile>>, RunnerError> {
    let mut classes = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry
            .map_err(std::io::Error::from)
            .or_fail_at("read", folder)?;
        if entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "class")
        {
            classes.push(ClassFile::parse(
                &std::fs::read(entry.path()).or_fail_at("read", entry.path())?,
            ));
        }
    }
    Ok(classes)
}
