import re
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor

import games
from games.display.board_house import MARGIN
from games.display.board_marks import pieces
from games.display.board_plan import CELL, box_of, initials, room_plans
from games.display.board_png import board_png, zoom_of
from games.display.board_svg import board_svg
from games.display.board_text import whereabouts
from games.rules import MakeSuggestion, Options, Setup, load_edition, new_game
from games.rules.board import square_at
from games.rules.edition_check import check_edition
from games.rules.editions import edition_files
from games.rules.extras.skeleton_key import Key
from tests.rules.random_play import random_steps
from tests.rules.tables import CLASSIC, SEED, SMALL_EDITION, ArrangedGame, in_the_lounge

ZOOM = zoom_of(CLASSIC)
STUDY_LOCKED = Key(locked=frozenset({"study"}))
SVG = "{http://www.w3.org/2000/svg}"
ODD = SMALL_EDITION.replace("Parlour", '<b>A&\\"B</b>').replace("Attic", "屋根裏").replace('"Vicar"', '"Cóok 2"')
EDITIONS = {name: load_edition(name) for name in edition_files()} | {"own": check_edition(ODD, "own.toml")}


def drawn(view, links=None):
    return ElementTree.fromstring(board_svg(view, links))


def places(svg, kind):
    return {g.get("data-place") for g in svg.iterfind(".//*[@data-place]") if kind in g.get("class").split()}


def view_with(seat="scarlet", **changes):
    game = ArrangedGame("skeleton_key=true", dice=((2,),), tokens={"scarlet": "G18", "white": "hall"}).game
    return replace(game, table=replace(game.table, **changes)).view(seat)


def picture(view):
    return Image.open(BytesIO(board_png(view))).convert("RGB")


def pixels_of(box):
    left, top = (box.left + MARGIN) * ZOOM, (box.top + MARGIN) * ZOOM
    return tuple(map(round, (left, top, left + box.width * ZOOM, top + box.height * ZOOM)))


@pytest.mark.parametrize("name", EDITIONS)
def test_every_position_of_every_edition_is_drawn_for_seats_and_spectators(name):
    edition = EDITIONS[name]
    for *_, game in list(random_steps(name, 120, edition, skeleton_key="true"))[::30]:
        for view in (game.view(game.table.turn.seat), game.view(None)):
            svg = drawn(view)
            assert places(svg, "room") == set(edition.rooms)
            assert places(svg, "square") == edition.board.squares.intersection(view.reach)
            assert sorted(g.get("data-piece") for g in svg.iterfind(".//*[@data-piece]")) == sorted(
                (*edition.suspects, *edition.weapons)
            )
            assert picture(view).width in range(450, 680)
            assert all(": " in line for line in whereabouts(view, {}))


def test_the_passage_and_the_right_to_stay_are_in_reach_and_only_for_their_seat():
    live = in_the_lounge()
    live.play(MakeSuggestion("scarlet", ("mustard", "rope", "lounge")))
    assert places(drawn(live.view("mustard")), "reach") == {"lounge", "conservatory"}
    assert places(drawn(live.view("white")), "reach") == set()


def test_only_the_readers_token_is_marked_as_theirs():
    def mine(seat):
        return [g.get("data-piece") for g in drawn(view_with(seat)).iterfind(".//*[@class='board-token mine']")]

    assert (mine("white"), mine(None)) == (["white"], [])


def test_links_wrap_their_places_and_say_where_they_go():
    svg = drawn(view_with(key=STUDY_LOCKED), {"lounge": '?go="a"&b', "study": "#s", "I18": "#i"})
    assert {a[0].get("data-place"): (a.get("href"), a.get("aria-label")) for a in svg.iter(f"{SVG}a")} == {
        "lounge": ('?go="a"&b', "Lounge, in reach"),
        "study": ("#s", "Study, locked"),
        "I18": ("#i", "I18"),
    }


def test_names_stay_text():
    edition = EDITIONS["own"]
    svg = drawn(new_game(edition, Options(), edition.suspects, SEED).view("cook"), {"parlour": "#"})
    assert {'<b>A&"B</b>', "屋根裏", "to 屋根裏"} <= {text.text for text in svg.iter(f"{SVG}text")}


def test_the_page_picture_has_no_styles_and_stays_under_42_kb_with_the_longest_roll():
    view = ArrangedGame("movement=two_dice", dice=((6, 6),), tokens={"scarlet": "ballroom"}).view("scarlet")
    svg = board_svg(view, {place: f"?go={place}" for place in (*view.reach, *CLASSIC.rooms)})
    assert "style" not in svg
    assert len(svg.encode()) < 42_000


def test_the_style_sheet_names_only_classes_that_are_drawn():
    css = (Path(games.__file__).parent / "static/games/board.css").read_text()
    used = {name for e in drawn(view_with(key=STUDY_LOCKED)).iter() for name in e.get("class", "").split()}
    assert set(re.findall(r"\.([a-z][a-z-]+)", css)) - used == {"chosen"}


def test_initials_differ():
    assert list(initials(CLASSIC).values()) == ["S", "M", "W", "G", "Pe", "Pl"]
    assert all(len(set(initials(edition).values())) == len(edition.suspects) for edition in EDITIONS.values())


@pytest.mark.parametrize("name", ["classic", "grand"])
def test_every_piece_fits_in_any_one_room_without_overlap(name):
    edition = EDITIONS[name]
    for room in edition.rooms:
        setup = Setup(tokens=dict.fromkeys(edition.suspects, room), weapons=dict.fromkeys(edition.weapons, room))
        marks = pieces(new_game(edition, Options(), edition.suspects, SEED, setup).view(None))
        assert {square_at(int(m.x // CELL), int(m.y // CELL)) for m in marks} <= set(edition.board.floors[room])
        gaps = [max(abs(a.x - b.x), abs(a.y - b.y)) for a in marks for b in marks if a is not b]
        assert min(gaps) >= marks[0].scale * CELL - 0.01


def test_the_mail_picture_is_a_small_palette_png():
    png = board_png(ArrangedGame().view("scarlet"))
    image = Image.open(BytesIO(png))
    assert (image.format, image.mode, image.width) == ("PNG", "P", 510)
    assert len(png) < 15_000


def test_the_mail_picture_has_each_token_on_its_square_in_its_colour():
    image = picture(ArrangedGame().view(None))
    for suspect, start in CLASSIC.starts.items():
        counts = {colour: count for count, colour in image.crop(pixels_of(box_of([start]).grown(3))).getcolors()}
        assert counts.get(ImageColor.getrgb(CLASSIC.colours[suspect]), 0) > 30, suspect


def test_the_mail_picture_names_the_rooms_without_the_machines_fonts():
    image = picture(ArrangedGame().view(None)).convert("L")
    for plan in room_plans(CLASSIC).values():
        assert sum(image.crop(pixels_of(plan.name)).histogram()[:70]) > 80


def test_one_mail_picture_leaves_no_trace_in_the_next():
    plain = board_png(view_with(None))
    for changes in ({"key": STUDY_LOCKED}, {"key": Key("white")}, {"out": frozenset({"white"})}):
        assert ImageChops.difference(picture(view_with(None, **changes)), picture(view_with(None))).getbbox()
    assert board_png(view_with("scarlet")) != plain
    assert board_png(view_with(None)) == plain


def test_whereabouts_tell_of_pieces_locks_and_the_key():
    view = view_with(key=Key("white", locked=frozenset({"study"})), weapons={"rope": "hall", "knife": "kitchen"})
    assert whereabouts(view, {"scarlet": "you", "white": "Cy (White)"}) == (
        "Kitchen: the Knife",
        "Hall: Cy (White), the Rope",
        "Study (locked): empty",
        "Square G18: you, 2 steps from the Dining Room",
        "Square A18: Mustard, 8 steps from the Dining Room",
        "Square O1: Green, 8 steps from the Ballroom",
        "Square X7: Peacock, 7 steps from the Conservatory",
        "Square X20: Plum, 8 steps from the Study",
        "Skeleton key: held by Cy (White)",
    )
