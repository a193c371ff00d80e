from django.urls import URLPattern, URLResolver, path

from games.web.lobby import account, creating, hosting, joining, my_games, waiting_room

urlpatterns: list[URLPattern | URLResolver] = [
    path("new/", creating.new_game, name="new-game"),
    path("check-your-mail/", account.check_mail, name="check-mail"),
    path("lobby/<key>/", waiting_room.page, name="lobby"),
    path("join/<key>/", joining.by_link, name="join"),
    path("take-seat/<key>/", joining.take_seat, name="take-seat"),
    path("play/<key>/host/", hosting.from_seat, name="host"),
    path("games/", my_games.page, name="my-games"),
    path("games/erase/", account.erase, name="erase"),
    path("games/<game_id>/host/", hosting.signed_in, name="hosted-game"),
    path("sign-in/", account.ask_for_link, name="sign-in"),
    path("sign-in/<key>/", account.use_link, name="sign-in-link"),
    path("sign-out/", account.sign_out, name="sign-out"),
]
