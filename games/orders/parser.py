"""From what a person typed to their orders."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from games.orders import kinds, unread
from games.orders.ahead import TurnLink, with_breaks
from games.orders.glossing import dated
from games.orders.grammar.notation import Aside, Doubt, Meaning, echo
from games.orders.kinds import Order
from games.orders.lexicon import lexicon
from games.orders.messages import OurOwnExample, TakenBack, TextTooLong, TooManyOrders, YesAndNo
from games.orders.reading import Reading, Vocabulary
from games.orders.sentences import Piece, Pieces
from games.orders.tokens import CARDS, PLAYER, PUNCTUATION, SUSPECT, Token, typed
from games.rules.refusal import worded
from games.webhook_urls import webhook_in, without_webhooks
from games.words import Reason
from games.words.folders import ENGLISH

MOST_BYTES, MOST_ORDERS = 16 * 1024, 20
WHOLE_REPLIES: dict[str, Order] = {"y": kinds.Confirm(), "n": kinds.No(), "?": kinds.Help()}
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")
MOVES = (kinds.Go, kinds.Suggest, kinds.Accuse, kinds.AccuseIfUndisproved, kinds.Show, kinds.Mention)


def parse(text: str, vocabulary: Vocabulary) -> Reading:
    """Read a player's words, knowing nothing of the state of the game. Never raises."""
    reading = _read(text, vocabulary)
    return replace(reading, problem=worded(reading.reason, vocabulary.edition)) if reading.reason else reading


def _read(text: str, vocabulary: Vocabulary) -> Reading:
    if len(text) > MOST_BYTES or len(text.encode(errors="replace")) > MOST_BYTES:
        return Reading(reason=TextTooLong(MOST_BYTES // 1024))
    lines = INVISIBLE.sub("", text).splitlines()
    text = "\n".join("" if line.lstrip().startswith(">") else line for line in lines)
    if url := webhook_in(text):
        return Reading(orders=(chat_order(url, without_webhooks(text, " off "), vocabulary),))
    if order := WHOLE_REPLIES.get(text.strip().lower()):
        return Reading(orders=(order,))
    if vocabulary.language == ENGLISH:
        return _reading(text, vocabulary, in_english=True)
    own = _reading(text, vocabulary, in_english=False)
    # Glossing can spoil English: to a German, the "die" of "roll the die" is an article.
    if own.skipped or own.reason:
        english = _reading(text, vocabulary, in_english=True)
        if english.orders and not english.skipped:
            return english
    return replace(own, orders=tuple(dated(order, lexicon(vocabulary.language)) for order in own.orders))


def _reading(text: str, vocabulary: Vocabulary, in_english: bool) -> Reading:
    reader = Reader(text, vocabulary)
    for piece in Pieces(text, vocabulary, in_english):
        reader.take(piece)
    return reader.reading()


def chat_order(url: str, around: str, vocabulary: Vocabulary) -> kinds.Chat:
    """The words around a webhook say only whose it is. So no piece of it can be quoted back, or pass for talk."""
    said = (order for order in _read(around, vocabulary).orders if isinstance(order, kinds.Chat))
    return replace(next(said, kinds.Chat(club="" if re.search(r"(?i)\b[ck]lubs?\b", around) else None)), url=url)


@dataclass
class Reader:
    """What the sentences so far come to."""

    text: str
    vocabulary: Vocabulary
    orders: list[Order] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    objections: list[Reason] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    answers: set[Aside] = field(default_factory=set)  # a yes or a no that has a sentence to itself
    closing: Aside | None = None  # how far into signing off the writer is
    has_moved: bool = False
    opening_retraction: Reason | None = None  # "Scrap that." is a whole message only if no new move follows
    links: dict[int, TurnLink] = field(default_factory=dict)  # by the place of the order that follows

    def take(self, piece: Piece) -> None:
        if self._is_signature(piece):
            self.closing = Aside.SIGNED
        elif piece.meanings is None:
            self.closing = None
            self.skipped.append(typed(self.text, piece.tokens))
            if objection := unread.objection(self.text, piece.tokens):
                self.objections.append(objection)
        else:
            self._understand(piece.tokens, piece.meanings)

    def _is_signature(self, piece: Piece) -> bool:
        if piece.meanings is None:
            begun = self.closing is Aside.SIGNED or (self.closing and unread.starts_with_name(self.text, piece.tokens))
            return bool(begun) and unread.fits_signature(self.text, piece.tokens)
        words = [token for token in piece.tokens if token.symbol not in PUNCTUATION]
        if self.orders and [token.symbol for token in words] == [PLAYER]:
            return True
        only_names = bool(words) and all(token.symbol in CARDS or token.symbol == PLAYER for token in words)
        in_character = [token.symbol for token in words] == [SUSPECT]
        expected = self.closing in (Aside.SIGN_OFF, Aside.SIGNED) or (self.closing and (self.orders or in_character))
        return bool(expected) and only_names and len(words) < 3 and unread.is_capitalised(self.text, words)

    def _understand(self, tokens: list[Token], meanings: list[Meaning]) -> None:
        moved_before = self.has_moved
        count = sum(not isinstance(meaning, Aside) for meaning in meanings)
        for meaning in meanings:
            if self._takes_back(meaning, moved_before, alone=not count):
                objection = TakenBack(echo(typed(self.text, tokens)))
                if not (self.orders or self.answers):
                    self.opening_retraction = objection
                elif not self.objections:
                    self.objections.append(objection)
            elif meaning in (Aside.NEXT_TURN, Aside.AFTER_THAT):
                self.links[len(self.orders)] = TurnLink.NEXT_TURN if meaning is Aside.NEXT_TURN else TurnLink.AFTER_THAT
            elif isinstance(meaning, Doubt):
                self.doubts.append(meaning)
                self.orders += meaning.draft
            elif not isinstance(meaning, Aside):
                if any(token.symbol == "then" for token in tokens):
                    self.links.setdefault(len(self.orders), TurnLink.THEN)
                self._add(meaning, alone=count == 1)
            elif meaning in (Aside.YES, Aside.NO) and not count:
                self.answers.add(meaning)
            elif meaning in (Aside.THANKS, Aside.SIGN_OFF, Aside.SIGNED) and self.closing is not Aside.SIGNED:
                self.closing = meaning

    def _takes_back(self, meaning: Meaning, moved_before: bool, alone: bool) -> bool:
        """Opening a mail, "Actually, the hall" replaces a plan. After other orders, it leaves us with two."""
        if meaning is Aside.RETRACTION:
            return bool(alone or self.orders or self.answers)
        return moved_before if meaning is Aside.INSTEAD else self.has_moved and meaning in (Aside.NO, kinds.Cancel())

    def _add(self, order: Order, alone: bool) -> None:
        if isinstance(order, kinds.Mention) and not alone and order.card in self.vocabulary.edition.rooms:
            order = kinds.Go((order.card,))
        self.orders.append(order)
        self.has_moved |= isinstance(order, MOVES)
        self.closing = None

    def reading(self) -> Reading:
        orders, skipped = with_breaks(self.orders, self.links, self.vocabulary.edition), tuple(self.skipped)
        if self.opening_retraction and not any(isinstance(order, kinds.Go | kinds.Suggest) for order in orders):
            self.objections.insert(0, self.opening_retraction)
        if len(self.answers) > 1:
            self.objections.append(YesAndNo())
        elif self.answers and not any(
            isinstance(order, kinds.PlayOrder | kinds.Resign | kinds.Erase | kinds.Join) for order in orders
        ):
            orders.insert(0, kinds.Confirm() if Aside.YES in self.answers else kinds.No())
        if len(orders) > MOST_ORDERS:
            return Reading(skipped=skipped, reason=TooManyOrders(MOST_ORDERS))
        if self.objections:
            return Reading(skipped=skipped, reason=min(self.objections, key=lambda o: o != OurOwnExample()))
        if self.doubts:
            doubt = self.doubts[0]
            draft = tuple(orders) if doubt.draft and len(self.doubts) == 1 else ()
            return Reading(skipped=skipped, reason=doubt.reason, draft=draft, excluded=doubt.excluded)
        return Reading(orders=tuple(orders), skipped=skipped)
