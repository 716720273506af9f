#!/usr/bin/env python3
"""Print the model's typed action for each generated file that loads, as JSON lines.

Usage: typed_cases.py [SEED]

Numbers are written as their type and Python's text for them, since JSON would
blur 1 with 1.0 and has no NaN.
"""

from __future__ import annotations

import json
import random
import sys
from itertools import chain
from typing import Any

from agree import typos, values
from loader import load

ENVIRONMENTS: list[dict[str, str]] = [{}, {"X": " 1 ", "x": "b", "WAREHOUSE": "$table"}]


def plain(value: Any) -> Any:
    if isinstance(value, bool) or value is None or isinstance(value, str):
        return value
    if isinstance(value, (int, float)):
        return f"{type(value).__name__} {value!r}"
    if isinstance(value, dict):
        return {key if isinstance(key, str) else json.dumps(key): plain(item) for key, item in value.items()}
    if isinstance(value, bytes):
        return value.decode()
    return [plain(item) for item in value]


def main(seed: int) -> None:
    for data in chain(values(), typos(random.Random(seed), 3000)):
        for env in ENVIRONMENTS if b"${" in data else ENVIRONMENTS[:1]:
            if (action := load(data, env).action) is not None:
                print(json.dumps({"text": data.decode(), "env": env, "action": plain(action)}))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
