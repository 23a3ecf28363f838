#!/usr/bin/env python3
"""Accepts the answer's lines, apart from spaces at their ends and blank lines at the end."""

import sys
from pathlib import Path


def lines(text: bytes) -> list[bytes]:
    return [line.rstrip() for line in text.rstrip().split(b"\n")]


if lines(sys.stdin.buffer.read()) == lines(Path(sys.argv[2]).read_bytes()):
    sys.exit(42)
Path(sys.argv[3], "judgemessage.txt").write_text("the lines differ from the answer's\n")
sys.exit(43)
