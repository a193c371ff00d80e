"""How well replies in people's own words are understood, and what reading them costs.

The sets in tests/bench/replies are model-written, with no sight of the reader, which must never be taught from them.
To score only some languages, and nothing else: python -m tests.bench.own_words french german
"""

import json
import os
import sys
import time
import tracemalloc
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import mean, quantiles

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402

from games.guess import understand  # noqa: E402
from games.guess.language import Language, language  # noqa: E402
from games.orders.parser import MOST_BYTES  # noqa: E402
from tests.guess.scoring import score, shares, tally  # noqa: E402
from tests.guess.situations import situation  # noqa: E402

HELD_OUT = sorted(Path(__file__).with_name("replies").glob("*.json"))
ORDINARY = Path(__file__).parents[1] / "guess" / "replies" / "en.json"
IN_ENGLISH, IN_OTHERS = (0.55, 0.9), (0.45, 0.85)  # the least share that is right at once, and after one yes
MOST_MS, MOST_MB, MOST_GROWTH = 10, 20, 8
COSTLY = {
    "cards": "hall plum rope maybe ",
    "short sentences": "Hm. ",
    "joints": "and so, but ",
    "lines": "tell Ben hi\n",
    "talk": "say the rope\n\n",
    "strange words": "qzxv{} ",
    "one word": "a",
    "signatures": "Ann x\nTown Hall\n",
}


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def learn():
    fresh = Language(language("en").lexicon)
    return fresh, fresh.purposes_in_play, fresh.purposes_in_lobby, fresh.topics, fresh.roles, fresh.plain("mispelt")


def costs():
    print(f"learning, once in each process: {seconds(learn):.2f} s")
    tracemalloc.start()
    learned = learn()
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    del learned
    cases = [(case["text"], situation(case["situation"])) for case in json.loads(ORDINARY.read_text("utf-8"))]
    times = [min(seconds(understand, *case) for _ in range(2)) * 1000 for case in cases]
    print(f"memory: {megabytes:.1f} MB")
    print(f"a reply: {mean(times):.1f} ms on average, {quantiles(times, n=20)[-1]:.1f} ms at the 95th percentile")
    passed = mean(times) <= MOST_MS and megabytes <= MOST_MB
    for name, piece in COSTLY.items():
        text = "".join(piece.format(number) for number in range(MOST_BYTES))[:MOST_BYTES]
        # The guess gives up on long text, so it is the smaller sizes that show how it grows.
        times = [seconds(understand, text[: MOST_BYTES // part], situation("owes_on_turn")) for part in (64, 16, 4, 1)]
        met = all(large <= max(MOST_GROWTH * small, 0.05) for small, large in pairwise(times))
        print(f"{name:16} 256 B to 16 KB: {', '.join(f'{t * 1000:.0f}' for t in times)} ms{'' if met else '  MISS'}")
        passed &= met
    return passed


def understanding(wanted=()):
    setup_test_environment()
    call_command("migrate", verbosity=0)
    scored = defaultdict(list)
    for file in HELD_OUT:
        cases = json.loads(file.read_text("utf-8"))
        if (spoken := cases[0].get("language", "english")) in wanted or not wanted:
            scored[spoken] += (these := list(score(cases)))
            print(f"{file.stem}: {shares(tally(these))}")
    return all([reaches(spoken, these) for spoken, these in scored.items()]) and bool(scored)  # noqa: C419


def reaches(spoken, scored):
    counts, (least_right, least_understood) = tally(scored), IN_ENGLISH if spoken == "english" else IN_OTHERS
    print(f"all {len(scored)} in {spoken}: {shares(counts)}")
    for case, verdict, _ in scored:
        if verdict == "misread":
            print(f"misread in {case['situation']}: {case['text']!r}")
    right, asked = counts["right"] / len(scored), counts["asked"] / len(scored)
    return not counts["misread"] and right >= least_right and right + asked >= least_understood


def main() -> bool:
    cheap = costs()
    if not HELD_OUT:
        print("There are no sets in tests/bench/replies to score.")
    return bool(HELD_OUT) and understanding() and cheap


if __name__ == "__main__":
    sys.exit(0 if (understanding(sys.argv[1:]) if sys.argv[1:] else main()) else 1)
