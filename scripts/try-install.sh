#!/usr/bin/env bash
# Installs the committed HEAD in both supported ways, deletes the sources, and runs the main job
# with each binary from an empty folder.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Shared, so that the dependencies are built once.
export CARGO_TARGET_DIR=$scratch/target

git clone --quiet "$repository" "$scratch/checkout"
cp "$scratch/checkout/problems/wall-break/solutions/wrong/dfs-never-unmarks.rs" "$scratch/attempt.rs"

cd "$scratch"
cargo install --quiet --locked --root from-git --git "file://$scratch/checkout" counterex

(cd checkout && cargo package --quiet --workspace --locked --no-verify)
mkdir packages
for archive in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xzf "$archive" -C packages
done
rm -rf checkout
# The libraries are not published, so the binary's package is pointed at its siblings.
patches=()
for library in packages/counterex-[a-z]*; do
    name=$(basename "${library%-*}")
    patches+=(--config "patch.crates-io.$name.path='$scratch/$library'")
done
cargo install --quiet --root from-packages --path packages/counterex-[0-9]* "${patches[@]}"
rm -rf packages "$CARGO_TARGET_DIR"

for way in from-git from-packages; do
    mkdir "$scratch/$way/empty"
    cd "$scratch/$way/empty"
    status=0
    XDG_CACHE_HOME=$PWD/../cache XDG_STATE_HOME=$PWD/../state XDG_CONFIG_HOME=$PWD/../config \
        ../bin/counterex find "$scratch/attempt.rs" -p wall-break --json >../report.json || status=$?
    if ((status != 1)) || ! grep -qF '"input":"2 3\n011\n010\n"' ../report.json; then
        echo "$way: expected the 6-cell counterexample and status 1, but got status $status and:" >&2
        cat ../report.json >&2
        exit 1
    fi
    echo "$way: found the 6-cell counterexample"
done
