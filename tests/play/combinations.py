from games.rules import choose_options, load_edition
from games.rules.options import OPTIONS


def random_table(luck):
    """Options and seats that go together."""
    chosen = {name: luck.choice(list(option.values)) for name, option in OPTIONS.items()}
    suspects = load_edition(chosen["edition"]).suspects
    count = luck.randint(2, len(suspects))
    if count != 2:
        del chosen["two_player"]
    if chosen["accuse_after_disproof"] == "true" or chosen["movement"] == "nine_moves":
        del chosen["rounds"]
    seats = sorted(luck.sample(suspects, count), key=suspects.index)
    return choose_options(f"{name}={value}" for name, value in chosen.items()), seats
