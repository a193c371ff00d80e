"""How long `parse` takes on unlucky text of 4 and 16 KB. Run: python -m tests.bench.parse_orders"""

import timeit

from games.orders import Vocabulary, parse
from games.rules import load_edition

VOCABULARY = Vocabulary(load_edition("classic"), "scarlet", {"scarlet": ("Ann",)})
UNLUCKY = [
    "\n",
    " ",
    "a",
    "a.",
    "-",
    ",",
    '"',
    'a: "',
    "On \n",
    "ok\n",
    "x\n",
    "hall ",
    "hall or ",
    "plum,",
    "a@",
    "1/",
]
UNLUCKY += [
    "say\n",
    "no ",
    "zq ",
    "done. ",
    "invite a@b.cd ",
    "new game ",
    "Ann\n",
    "a b\nsay c. ",
    "😀",
    "k k.",
    "a:.",
]


def milliseconds(text):
    return 1000 * timeit.timeit(lambda: parse(text, VOCABULARY), number=1)


if __name__ == "__main__":
    turn = "I'll go to the library and suggest Plum with the rope."
    print(f"an ordinary turn: {min(milliseconds(turn) for _ in range(20)):.1f} ms")
    for unit in UNLUCKY:
        small, large = (milliseconds(unit * (size // len(unit.encode()))) for size in (4096, 16384))
        print(f"{unit!r:20} {small:6.0f} ms {large:6.0f} ms")
