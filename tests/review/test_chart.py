from io import BytesIO
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from PIL import Image

from games.deduction.hindsight import Hindsight, Moment, Trail
from games.display.chart import FRAME, chart_png, chart_svg
from games.rules import load_edition

GRAND = load_edition("grand")


def hindsight(*trails):
    moments = tuple(Moment(turn) for turn in range(len(trails[0])))
    return Hindsight(moments, {seat: Trail(left) for seat, left in zip(GRAND.suspects, trails, strict=False)})


def drawn(found):
    return ElementTree.fromstring(chart_svg(GRAND, found, "A <chart>"))


def test_ten_lines_have_ten_patterns():
    lines = drawn(hindsight(*[(700, 30, 1)] * 10)).findall(".//*[@class='line']")
    assert len({line.get("stroke-dasharray") for line in lines}) == len(lines) == 10


def test_a_line_falls_on_a_log_scale_and_stops_at_the_proof():
    line = drawn(hindsight((100, 10, 1, 1, 1))).find(".//*[@class='line']")
    (x0, y0), (x1, y1), (x2, y2) = (map(float, point.split()) for point in line.get("d")[1:].split("L"))
    assert x1 - x0 == x2 - x1 > 0 and y1 - y0 == y2 - y1 > 0


@pytest.mark.parametrize("trails", [[(700, 1, 1, 1)] * 10, [(700, 9, 9, 1)] * 10, [(700, 9, 2, 2), (700, 9, 9, 1)] * 5])
def test_tokens_are_in_the_frame_and_none_covers_another(trails):
    tokens = [trail[0].get("transform") for trail in drawn(hindsight(*trails)).findall("*[@class='trail']")]
    places = [tuple(map(float, token.partition("(")[2].partition(")")[0].split())) for token in filter(None, tokens)]
    assert len(places) == 10 and min(dist(*pair) for pair in combinations(places, 2)) > 18
    assert all(9 <= x <= FRAME.width - 9 and 9 <= y <= FRAME.height - 9 for x, y in places)


def test_the_picture_for_mail_is_small_and_opaque_and_shows_the_lines():
    png = chart_png(GRAND, hindsight((700, 30, 1), (600, 500, 400)))
    picture = Image.open(BytesIO(png)).convert("RGBA")
    assert len(png) < 40_000 and picture.getchannel("A").getextrema() == (255, 255)
    assert png != chart_png(GRAND, hindsight((700, 90, 1), (600, 500, 400)))
