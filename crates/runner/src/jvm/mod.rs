//! Compiled Java and Kotlin: finding the class to start, and fitting classes for a warm JVM.

mod class_file;

use std::path::Path;

use class_file::ClassFile;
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
    class.methods.iter().any(|method| {
        let descriptor = class.constants.text(method.descriptor);
        let is_classic = method.flags & (PUBLIC | STATIC) == PUBLIC | STATIC
            && descriptor == Some(WITH_ARGUMENTS);
        let is_simple = class.major_version >= VERSION_WITH_SIMPLE_MAIN
            && method.flags & PRIVATE == 0
            && matches!(descriptor, Some(WITH_ARGUMENTS | "()V"));
        class.constants.text(method.name) == Some("main") && (is_classic || is_simple)
    })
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
