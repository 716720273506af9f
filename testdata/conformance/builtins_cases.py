"""Print generated inputs with what Python's built-ins make of them, as JSON lines.

Usage: builtins_cases.py [SEED [COUNT]]
"""

import json
import random
import string
import struct
import sys
import unicodedata
from collections.abc import Callable, Iterator

SPACES = list(" \t\n\r\v\f\x1c\x1f\x85\xa0\u2003\u2028\u3000\u200b\ufeff\x00")
NUMBERS = [*"00112590__..+-eE ٣９𝟗²\U00011f51", *"inf Infinity nAn 0x 0b p1 e400 e-400".split()]
WORDS = [*"aZ_9'\"\\é·\u0301€😀\x7f\xad\U0001fae8", *SPACES]
TEMPLATES = [*"$$$${}ab_1A éſK", "$a", "${a}", "${b}", "$$"]
VALUES = {"a": "<$b>", "ab": "", "_": "$$"}

Case = dict[str, object]


def converted(convert: Callable[[str], object], text: str) -> str | None:
    try:
        return repr(convert(text))
    except ValueError:
        return None


def text_case(text: str) -> Case:
    template = string.Template(text)
    placeholders = [
        {
            "start": len(text[: match.start()].encode()),
            "end": len(text[: match.end()].encode()),
            "name": name,
            "braced": bool(match["braced"]),
        }
        for match in template.pattern.finditer(text)
        if (name := match["named"] or match["braced"])
    ]
    return {
        "kind": "text",
        "input": text,
        "want": {
            "int": converted(int, text),
            "float": converted(float, text),
            "repr": repr(text),
            "list": str([text, [None, True, -1]]),
            "strip": text.strip(),
            "identifier": text.isidentifier(),
            "placeholders": placeholders or None,
            "substituted": template.safe_substitute(VALUES),
        },
    }


def float_case(rng: random.Random) -> Case:
    value: float = struct.unpack("d", rng.randbytes(8))[0]
    if rng.random() < 0.7:
        value = round(rng.uniform(-10, 10), rng.randint(0, 17)) * 10.0 ** rng.randint(-7, 18)
    return {"kind": "float", "input": value.hex(), "want": {"repr": str(value)}}


def character_traits(character: str) -> str:
    """Sum up a character in a digit: 1 starts a name, 2 continues one, 4 is printable."""
    if unicodedata.category(character) == "Cn":
        return "-"
    starts, continues = character.isidentifier(), f"a{character}".isidentifier()
    return str(starts + 2 * continues + 4 * character.isprintable())


def cases(rng: random.Random, count: int) -> Iterator[Case]:
    for _ in range(count):
        pieces = rng.choices(rng.choice([NUMBERS, NUMBERS, WORDS, TEMPLATES]), k=rng.randint(0, 6))
        if rng.random() < 0.2:
            pieces = [rng.choice(SPACES), *pieces, rng.choice(SPACES)]
        yield text_case("".join(pieces))
        yield float_case(rng)
    for digits in (4300, 4301):
        for text in ("9" * digits, "-" + "0" * digits, "_".join("1" * digits)):
            yield text_case(text)
    characters = [chr(code) for code in range(sys.maxunicode + 1)]
    yield from (text_case(c) for c in characters if c.isdigit() or c.isspace())
    yield {"kind": "characters", "input": "".join(map(character_traits, characters))}


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 20_000
    for case in cases(random.Random(seed), count):
        print(json.dumps(case))


if __name__ == "__main__":
    main()
