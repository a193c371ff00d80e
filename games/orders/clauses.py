"""Reading one sentence as a chain of clauses, with no word left over."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from games.orders import kinds
from games.orders.grammar import NEW_GAME_RULES, RULES
from games.orders.grammar.lobby import NEW_GAME
from games.orders.grammar.notation import Aside, Clause, Meaning, Rule, compile_pattern
from games.orders.reading import Vocabulary
from games.orders.tokens import CARDS, PLAYER, SQUARE, Token, starts_line

OPENS_LOBBY = compile_pattern(NEW_GAME)
# Two orders need a comma, a line break or a word like "then" between them, or "pass the rope" would be two.
# Experts leave that out after these words, and before those.
ENDS_CLEARLY = CARDS | {PLAYER, SQUARE, "stay", "passage", "roll", "on", "off", "disproves"}
STARTS_CLEARLY = {"suggest", "try", "ask", "accuse", "confirm"}
BEFORE_A_CARD = {",", "and", "then", "so", "ok", "okay", "k", "please", "now", "um", "er", "hmm", "oh", "yes", "hi"}
BEFORE_A_CARD |= {"actually", "go", "turn", "time", "is", ":"}
GAME_VERBS = {"suggest", "accuse", "show", "go", "lock", "unlock", "mark", "join"}

WRAPPED_LINE = 60  # characters

Step = tuple[int, Sequence[Meaning]]  # where a clause ends, and what it means


class Sentence:
    def __init__(self, text: str, tokens: list[Token], vocabulary: Vocabulary, in_lobby: bool) -> None:
        self.text, self.vocabulary = text, vocabulary
        self.tokens = tokens
        in_game = any((token.cards and not token.guessed) or token.symbol in GAME_VERBS for token in tokens)
        symbols = ["unknown" if token.guessed and not in_game else token.symbol for token in tokens]
        self.symbols = "".join(f"{symbol} " for symbol in symbols)
        self.offsets = [0, *accumulate(len(symbol) + 1 for symbol in symbols)]
        self.index = {offset: at for at, offset in enumerate(self.offsets)}
        self.line_ends = {token.line: at + 1 for at, token in enumerate(tokens)}
        opening = OPENS_LOBBY.search(self.symbols) if "new " in self.symbols else None
        self.lobby_from = 0 if in_lobby else opening.end() if opening else len(self.symbols)

    def read(self, may_stop: Callable[[int], bool]) -> list[Step]:
        """The clauses of the whole sentence, or else those up to the last line break at which it `may_stop`."""
        came_from: dict[int, tuple[int, Sequence[Meaning]]] = {}
        stack: list[tuple[int, int, Sequence[Meaning]]] = [(0, 0, ())]
        last = len(self.tokens)
        while stack and last not in came_from:
            at, before, meanings = stack.pop()
            if at not in came_from:
                came_from[at] = before, meanings
                stack += ((end, at, found) for end, found in reversed(self._steps(at, meanings)))
        at = max(at for at in came_from if at in (0, last) or (starts_line(self.tokens, at) and may_stop(at)))
        chain: list[Step] = []
        while at:
            before, meanings = came_from[at]
            chain.append((at, meanings))
            at = before
        return chain[::-1]

    def _steps(self, at: int, before: Sequence[Meaning]) -> list[Step]:
        """The clauses that can start here, longest first."""
        if at == len(self.tokens):
            return []
        rules = NEW_GAME_RULES if self.offsets[at] >= self.lobby_from else RULES
        steps = (step for rule in rules for step in self._matches(rule, at))
        return sorted((step for step in steps if self._may_follow(before, at, step[1])), key=lambda step: -step[0])

    def _matches(self, rule: Rule, at: int) -> Iterator[Step]:
        """A rule's clause as far as it can reach, and as far as the end of its line."""
        start, line_end = self.offsets[at], self.offsets[self.line_ends[self.tokens[at].line]]
        whole = rule.pattern.match(self.symbols, start)
        fits = [whole]
        if line_end < len(self.symbols) and (rule.open_ended or (whole and whole.end() > line_end)):
            short = rule.pattern.match(self.symbols, start, line_end)
            complete = short and whole and short.lastgroup == whole.lastgroup
            fits = [short] if rule.open_ended and complete and not self._is_wrapped(line_end) else [whole, short]
        for fit in fits:
            if fit and fit.end() > start:
                spans = {name: fit.span(name) for name, words in fit.groupdict().items() if words}
                parts = {name: self.tokens[self.index[a] : self.index[b]] for name, (a, b) in spans.items()}
                end = self.index[fit.end()]
                if meanings := rule.build(Clause(self.text, self.vocabulary, self.tokens[at:end], parts)):
                    yield end, meanings

    def _is_wrapped(self, line_end: int) -> bool:
        """Free text runs on to the next line only from a line that is long enough to have been wrapped."""
        end = self.tokens[self.index[line_end] - 1].end
        return end - self.text.rfind("\n", 0, end) > WRAPPED_LINE

    def _may_follow(self, before: Sequence[Meaning], at: int, meanings: Sequence[Meaning]) -> bool:
        if starts_line(self.tokens, at):
            return True
        last, first = before[-1], meanings[-1]
        if last is Aside.NO:  # "no rope" and "no accuse" are not a no followed by an order
            return isinstance(first, Aside)
        if isinstance(first, kinds.Mention):  # "lovely candlestick" shows no card
            return self.tokens[at - 1].symbol in BEFORE_A_CARD or last is Aside.AFTER_THAT
        if isinstance(last, Aside) or isinstance(first, Aside) or self.tokens[at - 1].symbol == ",":
            return True
        if isinstance(last, kinds.NewGame):
            return isinstance(first, kinds.NewGame | kinds.Invite) or not isinstance(first, kinds.BaseOrder)
        if self.tokens[at].symbol in STARTS_CLEARLY:
            return not isinstance(last, kinds.Cancel | kinds.Pass)
        return self.tokens[at - 1].symbol in ENDS_CLEARLY and not isinstance(first, kinds.Back | kinds.Away)
