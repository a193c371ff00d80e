"""A linear classifier over named features. It learns in a fraction of a second, so nothing learned is ever stored."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from hashlib import blake2s
from math import exp

Example = tuple[Sequence[str], str]  # features, and their label
PASSES, RATE = 2, 3.5
RARITY = 0.45  # how much more a rare feature learns from a mistake than a common one
SMALLEST_ERROR = 0.04  # less is not corrected, which saves most of the work


class Classifier:
    """Logistic regression, by stochastic gradient descent."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.labels = sorted({label for _, label in examples})
        self.weights: dict[str, array[float]] = {}  # of each feature, for each label
        self._blank = array("f", [0.0] * len(self.labels))
        lessons = [(features, self.labels.index(label)) for features, label in examples]
        counts = Counter(feature for features, _ in examples for feature in features)
        rarity = {feature: count**-RARITY for feature, count in counts.items()}
        for done in range(PASSES):
            # Unlike a shuffle, this keeps the others in their order when one example is added.
            lessons.sort(key=lambda lesson: blake2s(f"{done}{lesson[0]}".encode()).digest())
            for features, right in lessons:
                self._learn(features, right, RATE / (done + 1) * len(features) ** -0.5, rarity)

    def odds(self, features: Sequence[str], expected: Mapping[str, float] = {}) -> dict[str, float]:
        """How likely each label is, once weighed by what was `expected`. One that was never taught has no chance."""
        odds = zip(self.labels, self._odds(features), strict=True)
        weighed = {label: chance * expected.get(label, 1.0) for label, chance in odds}
        total = sum(weighed.values())
        return defaultdict(float, {label: chance / total for label, chance in weighed.items()})

    def _odds(self, features: Sequence[str]) -> list[float]:
        scores = list(map(sum, zip(*filter(None, map(self.weights.get, features)), self._blank, strict=True)))
        top = max(scores)
        shares = [exp(score - top) for score in scores]
        total = sum(shares)
        return [share / total for share in shares]

    def _learn(self, features: Sequence[str], right: int, rate: float, rarity: dict[str, float]) -> None:
        odds = self._odds(features)
        odds[right] -= 1
        steps = [(label, rate * error) for label, error in enumerate(odds) if abs(error) > SMALLEST_ERROR]
        for feature in features if steps else ():
            if feature not in self.weights:
                self.weights[feature] = self._blank[:]
            weights, share = self.weights[feature], rarity[feature]
            for label, step in steps:
                weights[label] -= step * share
