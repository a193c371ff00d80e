import pytest

from games.orders.messages import UnreadTimeZone, WhichTimeZone
from games.orders.zones import read_zone

ZONES = {
    "America/New_York": ["Philadelphia", "Portland, Maine", "portland me", "Ohio"],
    "America/Los_Angeles": ["Portland OR", "San Diego"],
    "America/Chicago": ["Birmingham, Alabama", "Saint Louis, Missouri"],
    "America/Toronto": ["London, Canada"],
    "Europe/London": ["Glasgow", "London", "Birmingham UK", "birmingham, england"],
    "Europe/Berlin": ["Hamburg", "Frankfurt", "Köln", "koln"],
    "Europe/Amsterdam": ["the Netherlands", "Netherlands"],
    "Asia/Tokyo": ["Osaka", "osaka time"],
    "Africa/Johannesburg": ["Cape Town", "South Africa"],
    "Asia/Kolkata": ["Bangalore", "Bengaluru", "UTC+5:30", "GMT +0530", "+05:30", "utc+5.5"],
    "Asia/Kathmandu": ["UTC+5:45"],
    "Etc/GMT+3": ["UTC-3", "UTC−03:00"],
    "Etc/GMT-10": ["UTC+10", "+1000"],
}


@pytest.mark.parametrize(("typed", "zone"), [(typed, zone) for zone, names in ZONES.items() for typed in names])
def test_a_zone_as_people_name_it(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize("typed", ["Birmingham", "Portland", "Georgia", "USA", "Australia", "Canada", "Brazil"])
def test_a_name_with_several_clocks_is_answered_with_choices_that_can_each_be_typed(typed):
    asked = read_zone(typed)
    assert isinstance(asked, WhichTimeZone)
    zones = {read_zone(choice) for choice in asked.choices}
    assert len(zones) == len(asked.choices) > 1 and all(isinstance(zone, str) for zone in zones)


@pytest.mark.parametrize("typed", ["Narnia", "", "UTC+5:20", "UTC+25", "Portland, France", "x" * 5000])
def test_what_names_no_zone(typed):
    assert isinstance(read_zone(typed), UnreadTimeZone)
