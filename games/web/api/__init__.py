"""The JSON API: a seat's view, and its orders. docs/api.md describes it."""

import logging

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import HttpBearer

from games.models import Player
from games.services.dispatch import from_seat
from games.services.gameplay.handlers import Origin
from games.services.refused import Refused
from games.web.api.shapes import Answered, Failure, Orders, Seat, answer_of, seat_of
from games.web.keys import find_player
from games.web.seat_context import SeatContext
from games.wording import words_for

logger = logging.getLogger(__name__)


class LinkKey(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return find_player(token.strip())


class SeatRequest(HttpRequest):
    auth: Player


api = NinjaAPI(
    title="Clue by Mail",
    version="1",
    description="Play one seat. The bearer key is the one in the seat's link, /play/KEY/.",
    auth=LinkKey(),
    docs_url=None,
    urls_namespace="api",
)


@api.get("/seat", response={200: Seat, 401: Failure, 500: Failure}, operation_id="seat", summary="What this seat knows")
def seat(request: SeatRequest) -> Seat:
    return seat_of(SeatContext(request.auth.game, request.auth))


@api.post(
    "/orders",
    response={200: Answered, 401: Failure, 413: Failure, 422: Failure, 500: Failure},
    operation_id="orders",
    summary="Give orders, as in a mail",
)
def orders(request: SeatRequest, body: Orders) -> Answered | HttpResponse:
    try:
        answer = from_seat(request.auth, body.text, Origin("api"))
    except Refused:
        raise AuthenticationError from None
    here = SeatContext.after(answer.sender)
    if answer.snag:
        return _failure(request, 422, answer.snag.code, words_for(here.roster, here.player)(answer.snag))
    return Answered(**dict(seat_of(here)), answer=answer_of(answer.update, here))


def _failure(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    return api.create_response(request, {"error": {"code": code, "message": message}}, status=status)


@api.exception_handler(AuthenticationError)
def _unknown_key(request: HttpRequest, error: object) -> HttpResponse:
    message = _("Send the key from your seat's link as 'Authorization: Bearer KEY'. A replaced key no longer works.")
    response = _failure(request, 401, "unknown_key", message)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(HttpError)
@api.exception_handler(ValidationError)
def _malformed(request: HttpRequest, error: object) -> HttpResponse:
    return _failure(request, 422, "malformed", _('The body must be JSON of this shape: {"text": "your orders"}.'))


@api.exception_handler(RequestDataTooBig)
def _too_big(request: HttpRequest, error: object) -> HttpResponse:
    return _failure(request, 413, "too_long", _("That is far more text than I read. Please send just your orders."))


@api.exception_handler(Exception)
def _our_fault(request: HttpRequest, error: object) -> HttpResponse:
    """Such as a full disk, or a database that is away."""
    logger.exception("the API could not answer")
    message = _("Something went wrong on our side. Orders are played whole or not at all, so look at the seat.")
    return _failure(request, 500, "server_error", message)
