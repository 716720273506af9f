"""Hold what reviewdog reads from our SARIF against the marked cases. .ci/checks/sarif.sh runs it.

Usage: reviewdog_cases.py write                  writes each case below ./actions
       reviewdog_cases.py compare JSON RDJSONL   our json report, and reviewdog's reading of the SARIF
"""

from __future__ import annotations

import codecs
import json
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from cases import Case, parse
from common import Finding, finish

CASES = Path(__file__).resolve().parents[1] / "cases"
# reviewdog reads a column as bytes, whatever the log's columnKind says.
WIDE_CASES = [
    'a fix after an emoji\narguments: [{name: a, description: "🚀", «camel-case-key|minValue»: 1, type: integer}]\n',
    "a fix after a BOM [utf-8-sig] [crlf]\n«camel-case-key|readOnly»: true\n",
]
Range = dict[str, dict[str, int]]


def all_cases() -> dict[str, Case]:
    """Return the cases by path. Each path needs encoding in a URI."""
    texts = [file.read_text(encoding="utf-8") for file in sorted(CASES.glob("*.txt"))]
    blocks = [block for text in texts for block in re.split(r"^=== ", text, flags=re.M)[1:]]
    return {f"actions/é: 100% #{number}.yaml": parse(block) for number, block in enumerate(blocks + WIDE_CASES)}


def write() -> None:
    Path("actions").mkdir()
    for path, case in all_cases().items():
        Path(path).write_bytes(case.data)


def corners(at: Range) -> tuple[int, int, int, int]:
    """reviewdog leaves out a column of 1."""
    return at["start"]["line"], at["start"].get("column", 1), at["end"]["line"], at["end"].get("column", 1)


def edited(data: bytes, edits: list[dict[str, Any]], width: Callable[[bytes, int], int]) -> bytes:
    """Make the edits. `width` gives the bytes that stand before a column of a line."""
    lines = [*data.splitlines(keepends=True), b""]

    def offset(at: dict[str, int], default: int) -> int:
        column = width(lines[at["line"] - 1], at["column"]) if "column" in at else default
        return sum(map(len, lines[: at["line"] - 1])) + column

    for edit in reversed(edits):
        start = edit["range"]["start"]
        end = edit["range"].get("end", {"line": start["line"]})
        line_end = len(lines[end["line"] - 1].rstrip(b"\r\n"))
        data = data[: offset(start, 0)] + edit.get("text", "").encode() + data[offset(end, line_end) :]
    return data.removeprefix(codecs.BOM_UTF8)


def differences(ours: Finding, theirs: Finding, data: bytes) -> Iterator[str]:
    def places(finding: Finding) -> list[object]:
        related = [entry["location"] for entry in finding.get("related_locations", [])]
        return [(place["path"], corners(place["range"])) for place in [finding["location"], *related]]

    if [(place["file"], corners(place["range"])) for place in [ours, *ours["related"]]] != places(theirs):
        yield f"is at {places(theirs)}"
    message = re.sub(r"\\(.)", r"\1", theirs["message"]) if "](" in ours["message"] else theirs["message"]
    if (ours["rule"], ours["severity"], ours["message"]) != (theirs["code"]["value"], theirs["severity"].lower(), message):
        yield f"reads as {theirs['code']}, {theirs['severity']}, {message!r}"
    is_utf8 = data.decode(errors="ignore").encode() == data and b"\0" not in data
    fixes = ours["fixes"] if is_utf8 else []
    best: Finding = min(fixes, key=lambda fix: not fix["safe"], default={"edits": []})
    want = edited(
        data.removeprefix(codecs.BOM_UTF8), best["edits"], lambda line, column: len(line.decode()[: column - 1].encode())
    )
    got = edited(data, theirs.get("suggestions", []), lambda _, column: column - 1)
    if got != want:
        yield f"is fixed to {got[:200]!r}"


def compare(report: str, reading: str) -> None:
    cases = all_cases()
    ours = json.loads(Path(report).read_bytes())["diagnostics"]
    theirs = [json.loads(line) for line in Path(reading).read_bytes().splitlines()]
    failures = []
    for our, their in zip(ours, theirs, strict=True):
        case = cases[our["file"]]
        failures += [f"{case.title}: {our['rule']} {difference}" for difference in differences(our, their, case.data)]
    read = {(one["location"]["path"], one["code"]["value"], one["location"]["range"]["start"]["line"]) for one in theirs}
    for path, case in cases.items():
        failures += [f"{case.title}: no {rule} on line {line}" for rule, line, _ in case.want if (path, rule, line) not in read]
    fixes = sum("suggestions" in one for one in theirs)
    finish(
        failures if fixes else ["no fix was read"],
        len(ours),
        f"findings of {len(cases)} cases are read right, {fixes} with a fix",
    )


if __name__ == "__main__":
    commands: dict[str, Callable[..., None]] = {"write": write, "compare": compare}
    commands[sys.argv[1]](*sys.argv[2:])
