from tests.helpers import start_party


def test_tokens_beside_names_have_a_light_rim_in_the_dark(open_page):
    party = start_party("edition=grand")
    page = open_page(f"/play/{party.ann.player.link_key}/", dark=True)
    rims = page.eval_on_selector_all(".piece .rim", "rims => rims.map(rim => getComputedStyle(rim).stroke)")
    assert set(rims) == {"rgb(255, 246, 224)"}
