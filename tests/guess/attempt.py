"""Try the reader on a sentence, or on a file of cases, with no database.

python -m tests.guess.attempt fr turn "je file au salon" "où suis-je ?"
python -m tests.guess.attempt fr tests/guess/replies/fr.json
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from games.guess import understand  # noqa: E402
from games.guess.phrase import phrase_of  # noqa: E402
from games.guess.sentences import phrases_of  # noqa: E402
from games.orders.glossing import glossed  # noqa: E402
from games.orders.lexicon import lexicon  # noqa: E402
from games.orders.names import read_words  # noqa: E402
from tests.guess.situations import situation  # noqa: E402
from tests.guess.test_replies import judge  # noqa: E402


def explain(text, known):
    tokens = glossed(read_words(text, known.vocabulary), lexicon(known.language))
    print(f"  glossed: {' '.join(token.symbol for token in tokens)}")
    for phrase in phrases_of(phrase_of(text, known)):
        print(f"  {phrase.purpose} {phrase.chance(phrase.purpose):.2f}: {' '.join(phrase.words)}")
    meant = understand(text, known)
    print(f"  now: {meant.reading.orders or meant.reading.reason}, offered: {meant.offer}")


def main(language, where, *texts):
    for text in texts:
        print(text)
        explain(text, situation(where, language=language))
    verdicts = Counter()
    for case in [] if texts else json.loads(Path(where).read_text("utf-8")):
        verdicts[verdict := judge(case, language)] += 1
        if verdict in ("missed", "misread"):
            print(f"{verdict} in {case['situation']}: {case['text']!r}, meant as {case['same_as']!r}")
            explain(case["text"], situation(case["situation"], language=language))
    for verdict, count in verdicts.items():
        print(count, verdict)


if __name__ == "__main__":
    main(*sys.argv[1:])
