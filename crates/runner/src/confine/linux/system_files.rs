//! The parts of the system that every program may use.
//!
//! Neither `/usr` nor `/etc` is granted whole: containers keep projects in `/usr/src`, and root
//! owns the secrets in `/etc`.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

/// A `*` stands for any text, and may appear in the last part only.
const READABLE: &str = "
    /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store /run/current-system/sw
    /usr/bin /usr/sbin /usr/lib* /usr/include /usr/share /usr/*-linux-*
    /usr/local/bin /usr/local/lib* /usr/local/include /usr/local/share
    /etc/ld.so.* /etc/ld-musl* /etc/localtime /etc/timezone /etc/locale.alias /etc/nsswitch.conf
    /etc/passwd /etc/group /etc/os-release /etc/debian_version /etc/alternatives
    /etc/java* /etc/python* /etc/pypy* /etc/perl /etc/php* /etc/mono /etc/fpc* /etc/clang
    /etc/ssl/openssl.cnf /etc/pki/tls/openssl.* /etc/crypto-policies
    /dev/random /dev/urandom
    /proc /sys/devices/system /sys/kernel/mm /sys/fs/cgroup";

pub(super) fn readable() -> &'static [PathBuf] {
    static PATHS: LazyLock<Vec<PathBuf>> =
        LazyLock::new(|| READABLE.split_whitespace().flat_map(expand).collect());
    &PATHS
}

pub(super) fn writable() -> [PathBuf; 2] {
    ["/dev/null", "/dev/zero"].map(PathBuf::from)
}

fn expand(pattern: &str) -> Vec<PathBuf> {
    let Some((start, rest)) = pattern.split_once('*') else {
        return vec![pattern.into()];
    };
    let (folder, prefix) = start.split_at(start.rfind('/').map_or(0, |slash| slash + 1));
    let inner = rest.trim_end_matches('*');
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| {
            let name = entry.file_name();
            name.to_str()
                .is_some_and(|name| name.starts_with(prefix) && name.contains(inner))
        })
        .map(|entry| entry.path())
        .collect()
}
