from io import BytesIO
from itertools import combinations

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from PIL import Image, ImageChops, ImageColor, ImageStat

from games.display.portraits import FACES, STRANGER, face_of, portrait, portrait_png
from games.display.svg_to_png import STATIC
from games.rules import load_edition
from games.rules.edition_check import check_edition
from tests.rules.tables import example

EDITIONS = [load_edition(name) for name in ("classic", "cluedo", "orchid", "grand")]
COTTAGE = check_edition(example("editions.md", "toml"), "cottage.toml")


def picture(edition, suspect):
    return Image.open(BytesIO(portrait_png(edition, suspect))).convert("RGBA")


@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.title)
def test_every_suspect_that_ships_has_a_face_of_their_own(edition):
    faces = {face_of(edition, suspect) for suspect in edition.suspects}
    assert len(faces) == len(edition.suspects) and STRANGER not in faces


def test_every_file_is_used_and_pages_can_fetch_it():
    assert {file.stem for file in (STATIC / "games/portraits").iterdir()} == {*FACES.values(), STRANGER}
    path = "games/portraits/plum.svg"
    assert finders.find(path) and f'href="{static(path)}"' in portrait(EDITIONS[0], "plum")


def test_faces_differ_in_grey_at_the_size_of_a_token():
    grand = EDITIONS[3]
    small = {suspect: picture(grand, suspect).convert("L").resize((20, 20)) for suspect in grand.suspects}
    for one, other in combinations(small, 2):
        assert ImageStat.Stat(ImageChops.difference(small[one], small[other])).mean[0] > 15, (one, other)


@pytest.mark.parametrize(("edition", "suspect"), [(EDITIONS[0], "plum"), (COTTAGE, "vicar")], ids=["ours", "stranger"])
def test_the_mail_picture_is_a_small_face_on_the_suspects_colour(edition, suspect):
    image = picture(edition, suspect)
    disc, face = image.getpixel((178, 110)), image.getpixel((80, 118))
    wanted = ImageColor.getrgb(edition.colours[suspect])
    assert max(abs(a - b) for a, b in zip(disc, wanted, strict=False)) < 12 and face != disc
    assert image.getpixel((0, 0))[3] == 0 and len(portrait_png(edition, suspect)) < 6_000


def test_a_stranger_wears_initials():
    assert ">V</text>" in portrait(COTTAGE, "vicar") and "<text" not in portrait(EDITIONS[0], "plum")
