#!/usr/bin/env python3
"""Hold the linter's verdicts, and its safe fixes, against loader.py on generated files.

Usage: agree.py BINARY SET [--seed N] [--count N] [--fix] [--keep FOLDER] [--suite FILE]

Sets:
  values   every key, with each of about 100 ways to write a value
  typos    the examples after one to three random typos
  suite    the YAML test suite's inputs, each as the value of a key in inputs_schema;
           --suite names a file with one {"yaml": ...} a line, made from yaml/yaml-test-suite

With --fix it checks instead that `--fix` leaves what every loadable file loads as
unchanged, and that a second `--fix` changes nothing.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import REQUIRED, Finding, examples, finish, lint
from loader import ALIASES, ENV_REFERENCE, Action, Argument, load

VALUES = r"""
null | ~ | Null | true | False | yes | No | on | OFF | y | n | tRue | "true" | "no" | "t" | " true " | 0 | 1 | 2 | -1
+1 | 1.0 | 0.0 | 1.5 | .5 | 1. | 1e3 | 1.0e+3 | 010 | 09 | 0x1F | 0o10 | 0b1 | 1_000 | 12:30 | 1:2.5 | .inf | -.INF | .nan
"1" | " 5 " | "1e3" | "1_0" | "nan" | "0x1F" | 123456789012345678901234567890 | 2024-01-01 | 2024-1-1 | 2024-02-30
2024-01-01 10:00:00 | "" | " " | "\n" | "\u00a0" | "\x1f" | text | two words | é | a-b | _a | class | local/a | Local/A
local/a/b | /a | -a/b | a.b/c | "local/a\n" | " local/a" | ${X} | a/${x} | $x | available | Archived | draft | string
int | FLOAT | list | [] | [a] | [a, 1] | [null] | [[a]] | [" a", a, ""] | {} | {a: b} | {1: a} | {on: a} | {name: a}
[{name: a}] | [{}] | !!str 1 | !!int "1" | !!float 1 | !!bool yes | !!null "" | !!binary YQ== | !!set {a} | !x a | = | <<
""".strip().replace("\n", " | ").split(" | ")
STRAYS = list(" \t\n:-#\"'{}[],&*!|>%@`?$\\") + ["  ", ": ", " #", "- ", "\u00a0", "\u201c", "é", "🚀", "\r\n", "\n---\n"]


def document(**lines: str) -> bytes:
    given = {ALIASES.get(key, key) for key in lines}
    rest = {key: value for key, value in REQUIRED.items() if key not in given}
    return "".join(f"{key}: {value}\n" for key, value in (rest | lines).items()).encode()


def values() -> Iterator[bytes]:
    for value in ["", *VALUES]:
        for key in [*Action.model_fields, "readOnly", "strategyActor"]:
            yield document(**{key: value})
        for key in [*Argument.model_fields, "minValue"]:
            name = "" if key == "name" else "\n    name: a"
            yield document(arguments=f"\n  - {key}: {value}{name}")
        yield document(invariants=f"\n  - {value}")


def typos(rng: random.Random, count: int) -> Iterator[bytes]:
    texts = examples()
    for _ in range(count):
        text = rng.choice(texts)
        for camel, snake in ALIASES.items():
            if rng.random() < 0.1:
                text = text.replace(f"{snake}:", f"{camel}:")
        for _ in range(rng.randint(1, 3)):
            text = mistype(rng, text)
        yield text.encode()


def mistype(rng: random.Random, text: str) -> str:
    lines = text.splitlines(keepends=True)
    line = rng.randrange(len(lines))
    edges = [match.start() for match in re.finditer(r"^|$|(?<=: )|(?<=- )", text, re.M)]
    at = rng.choice(edges) if rng.random() < 0.6 else rng.randrange(len(text))
    match rng.randrange(6):
        case 0:
            return text[:at] + text[at + 1 :]
        case 1:
            del lines[line]
        case 2:
            lines.insert(rng.randrange(len(lines)), lines[line])
        case 3:
            lines[line] = lines[line].replace('"', "")
        case _:
            return text[:at] + rng.choice(STRAYS) + text[at:]
    return "".join(lines)


def suite(inputs: Path) -> Iterator[bytes]:
    for row in inputs.read_text().split("\n")[:-1]:
        body = re.sub(r"\A---\n", "", json.loads(row)["yaml"])
        yield document(inputs_schema="\n  default:\n" + re.sub(r"(?m)^(?=.)", "    ", body).removesuffix("\n"))


def loads_in_some_environment(data: bytes) -> bool:
    names = ENV_REFERENCE.findall(data.decode())
    guesses = ("a", "local/a", "1", "available", "string", "") if names else ()
    return any(load(data, dict.fromkeys(names, guess)).verdict != "refused" for guess in guesses)


def disagreement(data: bytes, found: list[Finding]) -> str | None:
    outcome = load(data)
    errors = [f"{finding['rule']}: {finding['message']}" for finding in found if finding["severity"] == "error"]
    if outcome.verdict == "refused" and not loads_in_some_environment(data):
        return None if errors else f"missed: {outcome.reasons[0][:160]}"
    if errors:
        return f"false error: {errors[0][:160]}"
    if outcome.verdict == "refused" and not any(finding["rule"] == "needs-env" for finding in found):
        return f"no needs-env for {outcome.reasons[0][:160]}"
    if outcome.verdict == "unsettled" and not any(finding["rule"] == "legacy-value" for finding in found):
        return f"no legacy-value for {outcome.reasons[0]}"
    return None


def check(binary: str, folder: Path, inputs: list[bytes], fix: bool) -> None:
    files = {folder / f"{number:05}.yaml": data for number, data in enumerate(inputs)}
    for file, data in files.items():
        file.write_bytes(data)
    names = [file.name for file in files]
    if not fix:
        found = lint(binary, folder, *names)
        problems = {file: disagreement(data, found[file.name]) for file, data in files.items()}
        finish([f"{file.name}: {text}" for file, text in problems.items() if text], len(files), "verdicts agree")
    lint(binary, folder, "--fix", *names)
    once = {file: file.read_bytes() for file in files if file.read_bytes() != files[file]}
    lint(binary, folder, "--fix", *names)
    failures = []
    for file, data in once.items():
        before = load(files[file]).action
        if before is not None and repr(before) != repr(load(data).action):
            failures.append(f"{file.name}: loads differently after --fix")
        elif file.read_bytes() != data:
            failures.append(f"{file.name}: a second --fix changed it again")
    finish(failures, len(once), "fixed files are sound")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("set", choices=["values", "typos", "suite"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=3000)
    parser.add_argument("--fix", action="store_true")
    parser.add_argument("--keep", type=Path, help="write the files here, and keep them")
    parser.add_argument("--suite", type=Path, help="the inputs of the suite set")
    args = parser.parse_args()
    if args.set == "suite" and args.suite is None:
        parser.error("the suite set needs --suite")
    inputs = {"values": values(), "typos": typos(random.Random(args.seed), args.count), "suite": suite(args.suite)}
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        check(args.binary, folder, list(inputs[args.set]), args.fix)


if __name__ == "__main__":
    main()
