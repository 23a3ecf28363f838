"""How soon answers come, and how the judge's cost grows with workers, inputs and submissions."""

import argparse
import shutil
import statistics
from collections.abc import Callable
from pathlib import Path

from common import REPOSITORY, WALL_BREAK, Run, cases_tried, counterex, print_table, scratch

CPP = WALL_BREAK / "accepted/bfs.cpp"
RANDOM = "find -p wall-break --strategy random --max-size 38"


def latency() -> None:
    rows = []
    for name in (
        "dfs-never-unmarks.rs",
        "one-visited-array.cpp",
        "arrays-one-short.java",
        "only-right-and-down.py",
    ):
        runs = [
            counterex("find -p wall-break", WALL_BREAK / "wrong" / name, status=1) for _ in range(4)
        ]
        found = runs[0].report["counterexamples"][0]
        cached = statistics.median(run.seconds for run in runs[1:])
        result = f"{found['size_text']}, {found['minimality']}"
        rows.append([name, result, f"{runs[0].seconds:.2f} s", f"{cached:.2f} s"])
    print_table(["Wrong solution", "Counterexample", "Empty cache", "Cached build"], rows)


def clearing() -> None:
    rows = []
    for extension in ("cpp", "java", "py"):
        solution = WALL_BREAK / f"accepted/bfs.{extension}"
        counterex(f"{RANDOM} --cases 10", solution)
        run = counterex(
            "find -p wall-break --strategy exhaustive --max-size 16 --time 5m", solution
        )
        rows.append([solution.name, f"{cases_tried(run.report):,}", f"{run.seconds:.1f} s"])
    print_table(["Right solution", "Grids of up to 14 cells", "Time"], rows)


def workers() -> None:
    counterex(f"{RANDOM} --cases 10", CPP)
    rounds = [
        [counterex(f"{RANDOM} --cases 15000 -j {jobs}", CPP).seconds for jobs in (1, 2)]
        for _ in range(3)
    ]
    one, two = (statistics.median(times) for times in zip(*rounds))
    rates = [f"{15000 / seconds:,.0f} cases/s" for seconds in (one, two)]
    print_table(["One worker", "Two workers", "Ratio"], [[*rates, f"{one / two:.2f}×"]])


def large_inputs() -> None:
    rows = []
    for side in (1000, 3162):
        grid = f"n:1..{side} m:1..{side}; g: grid(n, m, open='0', wall='1'); require g[1][1] == '0' and g[n][m] == '0'"
        limits = "--time-limit 20s --memory-limit 2GB"
        run = counterex(
            f'grade -p wall-break --strategy adversarial {limits} --format "{grid}"',
            WALL_BREAK / "accepted/bfs.rs",
        )
        grids = sum(test["size"] for test in run.report["tests"]) / side**2
        rows.append(
            [f"{side}×{side}", f"{1000 * run.cpu_seconds / grids:.0f} ms", f"{run.peak_mb:.0f} MB"]
        )
    print_table(["Grid", "The judge's CPU time for each", "Its peak memory"], rows)


def usage(label: str, run: Run) -> list[str]:
    return [label, f"{run.seconds:.1f} s", f"{run.peak_mb:.1f} MB", str(run.most_open_files)]


def long_run() -> None:
    counterex(f"{RANDOM} --cases 10", CPP)
    rows = [
        usage(f"{cases:,}", counterex(f"{RANDOM} --cases {cases}", CPP))
        for cases in (10_000, 100_000)
    ]
    print_table(["Cases", "Time", "The judge's peak memory", "Open files"], rows)


def write_class(folder: Path, size: int) -> None:
    """Of every 20, one of each bundled maze solution and ten more native ones. Each copy differs,
    so that none shares a build."""
    bundled = sorted((REPOSITORY / "problems/maze/solutions").glob("*/*"))
    quick = [path for path in bundled if path.suffix in (".c", ".rs") or path.stem == "relaxation"]
    originals = (bundled + 3 * quick)[:20]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number in range(size):
        original = originals[number % len(originals)]
        comment = "#" if original.suffix == ".py" else "//"
        text = f"{original.read_text()}{comment} {folder.name} {number}\n"
        (folder / f"{number:03}-{original.name}").write_text(text)


def classes() -> None:
    rows = []
    for size in (20, 200):
        write_class(Path(f"class-{size}"), size)
        rows.append(usage(str(size), counterex(f"grade -p maze class-{size}", status=1)))
    print_table(["Submissions", "Time", "The judge's peak memory", "Open files"], rows)


def main() -> None:
    parts: list[Callable[[], None]] = [latency, clearing, workers, large_inputs, long_run, classes]
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(by_name))
    names = parser.parse_args().only or list(by_name)
    with scratch():
        for name in names:
            by_name[name]()


if __name__ == "__main__":
    main()
