import re


def test_metrics_give_the_shares_of_what_came_of_replies(party, client, settings):
    settings.CLUE_METRICS_KEY = "key"

    def shares():
        body = client.get("/metrics", headers={"Authorization": "Bearer key"}).content.decode()
        return {name: float(share) for name, share in re.findall(r'clue_reply_share{outcome="(\w+)"} (\S+)', body)}

    assert shares() == {}
    for typed in ("peek", "hall, done", "note first", "note second"):
        party.ann.reply(typed)
    assert shares() == {"played": 0.75, "refused": 0.25, "offered": 0, "accepted": 0, "not_understood": 0}
