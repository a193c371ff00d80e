"""A reply to a mail that went to no player: an invitation, an offer of a seat, a confirmation or a word to a host."""

from games.messages import dispatch as m
from games.messages.guesses import DidYouMean, GuessAsked, GuessAskedOfHost
from games.messages.languages import ConfirmLanguage, LanguageChanged
from games.messages.notices import Notice, Purpose
from games.messages.privacy import AskToErase
from games.models import Address, Game, Inbound, Mail
from games.models.lobby import Guest, Handover, Lobby
from games.orders import kinds as o
from games.services import notifications
from games.services.accounts import permissions
from games.services.dispatch import aliases, club_mail, loops
from games.services.dispatch.guesses import Typed, read_about, unreadable
from games.services.dispatch.inbox import Reply, settle
from games.services.dispatch.orders import Answer, carry_out
from games.services.dispatch.steps import YesOrNo, asks_for_games
from games.services.gameplay.handlers import InGame, Origin, Sender
from games.services.gameplay.transaction import LockedGame
from games.services.hosting import handovers
from games.services.hosting.orders import AnswerOffer
from games.services.lobby.answers import answer_by_mail
from games.services.lobby.changes import snapshot
from games.services.lobby.transaction import InLobby, LockedLobby
from games.services.notifications import overview
from games.services.privacy.unsubscribe import unsubscribe
from games.words import Sentences

YES, NO = {o.Confirm(), o.Join()}, {o.No(), o.Cancel()}
BY_MAIL = Origin("mail")


def take_reply(row: Game | None, inbound: Inbound, reply: Reply) -> None:
    """With the game locked, if there is one, and the mail claimed."""
    mail = Mail.objects.select_related("address__person", "question").filter(id=inbound.mail_id or 0).first()
    if not mail or mail.revoked or not mail.address or mail.address.person.banned:
        settle(inbound, "dead_key")
        return
    invited = mail.purpose.offers_a_seat or bool(row and mail.purpose.is_before_the_deal and row.host != mail.address)
    typed = (
        unreadable(reply.problem)
        if reply.problem
        else read_about(row, reply.typed, mail.address, mail.question, invited, mail.speaks)
    )
    reading = typed.reading
    said = set(reading.orders)
    if o.Unsubscribe() in said:  # like the one-click link, this needs only the key
        unsubscribe(mail)
        settle(inbound, "accepted", reading.orders)
    elif (said and said <= YES | NO and mail.purpose.tests_an_inbox) or aliases.is_theirs(mail.address, inbound, mail):
        settle(inbound, SeatlessReply(mail.address, mail, inbound, reply, typed).take(row), reading.orders)
    elif said or typed.meant.offer:
        aliases.ask_owner(mail.address, inbound)
    else:
        settle(inbound, "ignored")


class SeatlessReply:
    """Each way of taking it returns the outcome."""

    def __init__(self, address: Address, mail: Mail, inbound: Inbound, reply: Reply, typed: Typed) -> None:
        self.address, self.mail, self.inbound, self.reply = address, mail, inbound, reply
        self.typed, self.reading = typed, typed.reading

    def take(self, row: Game | None) -> str:
        orders = self.reading.orders
        if orders and all(asks_for_games(order) or isinstance(order, o.Holiday) for order in orders):
            answer = carry_out(Sender(self.address, BY_MAIL), [order for order in orders if not asks_for_games(order)])
            if answer.changed or self._may_answer():
                overview.send(self.address, *filter(None, [answer.snag]), *answer.update.remarks)
            return answer.outcome
        outcome = self._take(row)
        if any(map(asks_for_games, orders)) and self._may_answer():
            overview.send(self.address)
        return outcome

    def _take(self, row: Game | None) -> str:
        wish = None if self.mail.purpose.is_of_a_club else self._language_asked_for()  # a club gives its own answer
        if wish and (not row or row.started):
            answer = carry_out(Sender(self.address, BY_MAIL), [wish])
            self._tell(LanguageChanged(wish.code), answer.changed)
            return answer.outcome
        if step := self._about_the_person():
            carry_out(Sender(self.address, BY_MAIL), [step])
            return "asked" if step == o.Erase() else "accepted"
        if self.mail.purpose.is_of_a_club:
            return club_mail.take_reply(self.mail, self.inbound, self.reply)
        if row and row.started:
            if not self._says_something():
                return "ignored"
            with LockedGame(row) as locked:
                return self._in_game(InGame(self.address, BY_MAIL, locked))
        lobby = LockedLobby.of(row) if row and Lobby.objects.filter(game=row).exists() else None
        guest = lobby.guest(self.address) if lobby else None
        return self._in_lobby(InLobby(self.address, BY_MAIL, lobby, guest)) if lobby and guest else "ignored"

    def _language_asked_for(self) -> o.Language | None:
        notice = self.mail.notice if self.mail.purpose == Purpose.LANGUAGE else None
        match self.reading.orders:
            case (o.Language() as wish,):
                return wish
            case (o.Confirm(),) if isinstance(notice, ConfirmLanguage):
                return o.Language(notice.code)
        return None

    def _about_the_person(self) -> object:
        said, question = set(self.reading.orders), self.mail.question
        if o.Erase() in said:
            return o.Erase()
        if self.mail.purpose == Purpose.CONFIRM_ERASE and said == {o.Confirm()}:
            return YesOrNo(AskToErase(), yes=True)
        if (
            question
            and question.open
            and not isinstance(question.prompt, DidYouMean)
            and said in ({o.Confirm()}, {o.No()})
        ):
            return YesOrNo(question.prompt, o.Confirm() in said, question)
        return None

    def _says_something(self) -> bool:
        return bool(self.reading.orders or self.reading.reason or self.reading.skipped or self.typed.meant.offer)

    def _may_answer(self) -> bool:
        return loops.answers_left(self.address, self.inbound, self.reply) is not None

    def _tell(self, notice: Notice, changed: bool = False) -> None:
        if changed or self._may_answer():
            notifications.notify(self.address, notice, game=self.mail.game)

    def _asks_about_a_guess(self, answer: Answer) -> bool:
        question = answer.update.question
        if question and (answer.changed or self._may_answer()):
            kind = GuessAsked if isinstance(answer.sender, InLobby) else GuessAskedOfHost
            notice = kind((*answer.update.remarks, question.prompt))
            notifications.notify(self.address, notice, game=self.mail.game, question=question)
        return bool(question)

    def _in_lobby(self, sender: InLobby) -> str:
        lobby = sender.lobby
        # A mere "OK" from someone who is awaited is asked what it means, or they would think that they were in.
        awaited = sender.guest.state in (Guest.State.INVITED, Guest.State.KNOCKING) or not lobby.row.confirmed
        if not (self._says_something() or (awaited and lobby.is_open)):
            return "ignored"
        before = snapshot(lobby)
        answer = carry_out(sender, self.typed)
        if not self._asks_about_a_guess(answer) and (snapshot(lobby) != before or self._may_answer()):
            answer_by_mail(sender, answer.update, passed_over=bool(self.reading.orders))
        return answer.outcome

    def _in_game(self, sender: InGame) -> str:
        locked, purpose = sender.locked, self.mail.purpose
        offers = (
            list(locked.row.handovers.filter(address=self.address).order_by("-id")) if purpose.offers_a_seat else []
        )
        offer = next(filter(handovers.is_open, offers), offers[0] if offers else None)
        player = next((player for player in locked.roster.players if player.address == self.address), None)
        if player and not (offer and handovers.is_open(offer)):
            loops.send_current(locked, player, m.MailIsFromBefore())
            return "resent"
        if offer:
            return self._to_offer(sender, offer)
        if locked.row.host == self.address:
            return self._from_host(sender)
        if not purpose.is_before_the_deal or set(self.reading.orders) <= NO:
            return "ignored"
        self._tell(m.AnsweredTooLate())
        return "refused"

    def _to_offer(self, sender: InGame, offer: Handover) -> str:
        said = {o.Join() if isinstance(order, o.Join) else order for order in self.reading.orders}
        yes = bool(said & YES and not said & NO)
        if yes or (said and said <= NO):
            answer = carry_out(sender, [AnswerOffer(offer.id, yes)])
            if answer.snag:
                self._tell(m.OfferRefused(answer.snag))
            return answer.outcome
        if not handovers.is_open(offer):
            return "ignored"
        self._tell(m.OfferUnanswered())
        return "refused"

    def _from_host(self, sender: InGame) -> str:
        """A host with no seat keeps their powers, even where the site has no pages."""
        answer = carry_out(sender, self.typed)
        if self._asks_about_a_guess(answer):
            return answer.outcome
        if answer.snag:
            self._tell(m.HostRefused(answer.snag))
        else:
            permissions.welcome_back(self.address, sender.locked.row)
            self._tell(m.HostAnswered(Sentences(tuple(answer.update.remarks))), answer.changed)
        return answer.outcome
