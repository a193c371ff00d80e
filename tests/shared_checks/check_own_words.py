"""The shared replies in people's own words: `pytest tests/shared_checks/check_own_words.py`, with SHARED set."""

import json
import os
from pathlib import Path

from tests.guess.scoring import score, shares, tally

CASES = Path(os.environ.get("SHARED", "../shared"), "own-words.json")


def test_no_reply_is_misread_and_nine_in_ten_are_understood(db, clock):
    scored = list(score(json.loads(CASES.read_text("utf-8"))))
    for case, verdict, answer in scored:
        if verdict in ("missed", "misread"):
            print(f"{verdict}: {case}\n    {answer[:400]}")
    counts = tally(scored)
    print(shares(counts))
    assert counts["misread"] == 0
    assert counts["right"] >= 0.55 * len(scored)
    assert counts["right"] + counts["asked"] >= 0.9 * len(scored)
