//! Library calls whose effects would outlast a case in a warm JVM, or reach around its guards.

use super::class_file::ClassFile;

/// The start of a class's name, and its members; none stands for all.
const HAZARDS: &[(&str, &[&str])] = &[
    (
        "java/lang/Runtime",
        &[
            "addShutdownHook",
            "exec",
            "exit",
            "halt",
            "load",
            "loadLibrary",
        ],
    ),
    (
        "java/lang/System",
        &[
            "setProperty",
            "setProperties",
            "getProperties",
            "clearProperty",
            "setSecurityManager",
            "console",
            "load",
            "loadLibrary",
        ],
    ),
    (
        "java/lang/Thread",
        &[
            "setDefaultUncaughtExceptionHandler",
            "ofVirtual",
            "startVirtualThread",
            "getThreadGroup",
        ],
    ),
    (
        "java/lang/Class",
        &["getResource", "getResourceAsStream", "getSystemClassLoader"],
    ),
    (
        "java/lang/reflect/",
        &["invoke", "setAccessible", "get", "set"],
    ),
    ("java/lang/IO", &[]),
    ("java/lang/Process", &[]),
    (
        "java/util/",
        &[
            "setDefault",
            "parallel",
            "parallelStream",
            "parallelSort",
            "parallelPrefix",
            "parallelSetAll",
            "newVirtualThreadPerTaskExecutor",
        ],
    ),
    ("java/util/Timer", &[]),
    ("java/util/concurrent/CompletableFuture", &[]),
    ("java/util/concurrent/ForkJoin", &[]),
    ("java/util/concurrent/Recursive", &[]),
    ("java/util/logging/", &[]),
    ("java/io/File", &["deleteOnExit"]),
    ("sun/", &[]),
];

/// The first such call, as `Class.member`.
pub(super) fn first_in(class: &ClassFile) -> Option<String> {
    let mut used = class
        .constants
        .indices()
        .filter_map(|index| class.constants.member(index));
    let (owner, member) = used.find(|(owner, member)| {
        (HAZARDS.iter()).any(|(start, members)| {
            owner.starts_with(start) && (members.is_empty() || members.contains(member))
        })
    })?;
    let owner = owner.rsplit('/').next()?;
    Some(if member == "<init>" {
        owner.to_owned()
    } else {
        format!("{owner}.{member}")
    })
}

/// Whether it could tell, or change, a main thread that serves other cases too.
pub(super) fn touches_its_thread(class: &ClassFile) -> bool {
    let mut used = class
        .constants
        .indices()
        .filter_map(|index| class.constants.member(index));
    used.any(|(owner, member)| owner.ends_with("ThreadLocal") || member == "currentThread")
}
