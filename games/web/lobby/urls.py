from django.urls import URLPattern, URLResolver, path

from games.web.lobby import account, host_page, join, lobby_page, my_games, new_game, settings_page

urlpatterns: list[URLPattern | URLResolver] = [
    path("new/", new_game.page, name="new-game"),
    path("check-your-mail/", account.check_mail, name="check-mail"),
    path("lobby/<key>/", lobby_page.page, name="lobby"),
    path("join/<key>/", join.by_link, name="join"),
    path("take-seat/<key>/", join.take_seat, name="take-seat"),
    path("play/<key>/host/", host_page.from_seat, name="host"),
    path("play/<key>/rematch/", lobby_page.from_seat, name="rematch"),
    path("games/", my_games.page, name="my-games"),
    path("games/next/", my_games.next_game, name="next-game"),
    path("games/settings/", settings_page.page, name="settings"),
    path("games/holiday/", settings_page.holiday, name="holiday"),
    path("games/erase/", account.erase, name="erase"),
    path("games/<game_id>/host/", host_page.signed_in, name="hosted-game"),
    path("sign-in/", account.ask_for_link, name="sign-in"),
    path("sign-in/<key>/", account.use_link, name="sign-in-link"),
    path("sign-out/", account.sign_out, name="sign-out"),
]
