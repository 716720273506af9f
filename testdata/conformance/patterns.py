"""Print generated patterns with what Python's re makes of them, as JSON lines.

Usage: patterns.py [SEED [COUNT]]
"""

import json
import random
import re
import signal
import sys
import unicodedata
import warnings
from collections.abc import Iterator

LETTERS = "aaaabbbcAB1_- \n"
RARE_LETTERS = "éÉßẞſsSkKKiIİıσςΣµμǅǆ٣²\u0301\x1c\x85\xa0\t.]{}#😀\uffff\U00011f04"
ESCAPES = r"""
    . . \d \D \s \S \w \W \n \t \. \- \\ \x61 \u00e9 \U0001f600 \141 \0 \012 \ud800 \é
    \N{DIGIT~ONE} \N{latin~small~letter~a} \N{LF} [[:alpha:]] []a] [^]a] [a-] {} {a} {1,
""".split()
ANCHORS = r"^ $ \A \Z \b \B".split()
MEMBERS = r"a b A a-c A-Z 0-9 \d \D \w \W \s \S \n \b \- é à-ÿ ſ k İ \x00-\x7f \101 _ . ^".split()
QUANTIFIERS = "* * + + ? ? {2} {0} {1} {,2} {1,} {1,2} {2,3} {,} {0,1} {12} {3,40}".split()
OPENINGS = "( ( ( (?: (?: (?> (?= (?! (?<= (?<! (?i: (?-i: (?s: (?m: (?x: (?-x: (?is-m:".split()
GLOBAL_FLAGS = "(?i) (?i) (?a) (?ai) (?m) (?s) (?x) (?u) (?ms) (?i)(?x)".split()
FRAGMENTS = [" ", "\n", "\\\n", "(?( 1)"] + r"""
    ( ( ) ) ) [ [^ ] ] { } | * + ? - , ^ $ . \ # : < > = ! a b n P 0 1 2 7 8 é
    (? (?: (?> (?= (?! (?<= (?<! (?# (?#c) (?P (?P< (?P<n> (?P<m> (?P<é> (?P<1> (?P=n) (?P=m)
    (?<n> (?<m> \k<n> (?'n' (?R) (?( (?(1) (?(2) (?(0) (?(n) (?(+1) (?(-1) (?(١) (?(0_1) (a) (a|bc)
    (?i) (?x) (?a) (?u) (?L) (?t) (?au) (?i (?- (?-i) (?i-i: (?-a: (?t: (?x: (?-x: (?a: (?u: (?z)
    \1 \2 \10 \18 \08 \377 \400 \8 \x \x4 \x{41} \u12 \U00110000 \U0010ffff \p{L} \z \e \_ \g<1>
    \b \B \A \Z \d \w \N \N{ \N{} \N{DASH} \N{NULL} \N{<control>} \N{KEYCAP~DIGIT~ONE} z-a \w-.
    {1} {2,1} {,} {1,2} {,3} {4294967294} {4294967295} {,4294967295} {99999999999999999999} {١}
""".split()


class Generator:
    """Makes patterns, of which most are valid, and texts that they may match."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.groups = 0
        # A condition on its own group sees what Python left there on a failed path.
        self.closed: list[int] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, words: list[str]) -> str:
        return self.random.choice(words).replace("~", " ")

    def letter(self) -> str:
        return self.random.choice(RARE_LETTERS if self.chance(0.15) else LETTERS)

    def alternation(self, depth: int) -> str:
        return "|".join(self.sequence(depth) for _ in range(self.random.choice([1, 1, 1, 2, 3])))

    def sequence(self, depth: int) -> str:
        return "".join(self.item(depth) for _ in range(self.random.choice([0, 1, 1, 2, 2, 3, 4])))

    def item(self, depth: int) -> str:
        if self.chance(0.1):
            return self.pick(ANCHORS)
        atom = self.group(depth - 1) if depth and self.chance(0.35) else self.atom()
        if self.chance(0.3):
            return atom + self.pick(QUANTIFIERS) + self.pick(["", "", "", "?", "+"])
        return atom

    def atom(self) -> str:
        if self.groups and self.chance(0.2):
            return f"\\{self.random.randint(1, self.groups)}"
        if self.chance(0.15):
            members = "".join(self.random.choices(MEMBERS, k=self.random.randint(1, 3)))
            return self.pick(["[", "[", "[^"]) + members + "]"
        return self.pick(ESCAPES) if self.chance(0.25) else self.letter()

    def group(self, depth: int) -> str:
        if self.closed and self.chance(0.15):
            number = self.random.choice(self.closed)
            return f"(?({number}){self.sequence(depth)}|{self.sequence(depth)})"
        opening = self.pick(OPENINGS)
        if opening != "(":
            return opening + self.alternation(depth) + ")"
        number = self.groups = self.groups + 1
        name = f"?P<g{number}>" if self.chance(0.2) else ""
        body = self.alternation(depth)
        self.closed.append(number)
        return f"({name}{body})"

    def well_formed(self) -> str:
        self.groups, self.closed = 0, []
        flags = self.pick(GLOBAL_FLAGS) if self.chance(0.3) else ""
        body = self.alternation(self.random.randint(0, 3))
        return flags + (f"^(?:{body})$" if self.chance(0.4) else body)

    def mutated(self) -> str:
        pattern = self.well_formed()
        at = self.random.randint(0, len(pattern))
        inserted = self.pick(FRAGMENTS) if self.chance(0.7) else ""
        return pattern[:at] + inserted + pattern[at + self.random.randint(0, 2) :]

    def jumbled(self) -> str:
        return "".join(self.pick(FRAGMENTS) for _ in range(self.random.randint(1, 5)))

    def texts(self, pattern: str) -> list[str]:
        own = [c for c in pattern + pattern.swapcase() if c not in "()?*+|\\"] or ["a"]
        return [
            "".join(
                self.random.choice(own) if self.chance(0.3) else self.letter()
                for _ in range(length)
            )
            for length in (0, 1, 1, 2, 2, 3, 4, 7)
        ]

    def named_character(self) -> tuple[str, list[str]]:
        character = chr(self.random.randrange(self.random.choice([0x3000, 0x33000])))
        name = unicodedata.name(character, f"CJK UNIFIED IDEOGRAPH-{ord(character):04X}")
        name = self.random.choice([name, name, name.lower(), name[:-1]])
        return f"\\N{{{name}}}", [character.encode(errors="replace").decode(), "a"]

    def cases(self, count: int) -> Iterator[tuple[str, list[str]]]:
        makers = [self.well_formed, self.well_formed, self.mutated, self.jumbled]
        for _ in range(count):
            pattern = self.random.choice(makers)()
            yield pattern, self.texts(pattern)
        for _ in range(count // 20):
            yield self.named_character()


def case_folding_cases() -> Iterator[tuple[str, list[str]]]:
    """Try each letter that has a case on all of its relatives."""
    families: dict[str, list[str]] = {}
    for letter in map(chr, range(0x20000)):
        if letter.lower() != letter or letter.upper() != letter:
            families.setdefault(letter.lower().upper()[0], []).append(letter)
    for family in families.values():
        for letter in family:
            yield f"(?i){letter}", family


def verdict(pattern: str, texts: list[str]) -> dict[str, object]:
    try:
        compiled = re.compile(pattern)
    except (re.error, OverflowError, ValueError) as error:
        return {"pattern": pattern, "error": str(error)}
    # Python takes gigabytes to repeat nothing billions of times.
    if re.search(r"\d{5}[,}]", pattern):
        texts = []
    return {"pattern": pattern, "found": search_all(compiled, texts)}


def search_all(compiled: re.Pattern[str], texts: list[str]) -> dict[str, bool]:
    """Search each text, or none if the pattern backtracks exponentially."""
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        return {text: bool(compiled.search(text)) for text in texts}
    except TimeoutError:
        return {}
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def time_out(*_: object) -> None:
    raise TimeoutError


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 24_000
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGVTALRM, time_out)
    for pattern, texts in [*Generator(seed).cases(count), *case_folding_cases()]:
        print(json.dumps(verdict(pattern, texts)))


if __name__ == "__main__":
    main()
