from datetime import timedelta

from games.services.accounts.rate_limits import take, used


def test_a_limit_holds_for_its_period_and_for_its_owner_alone(db, clock):
    assert [take("nudge", 1, 2) for _ in range(3)] == [True, True, False] and take("nudge", 2, 2)
    clock.shift(timedelta(hours=23))
    assert not take("nudge", 1, 2) and used("nudge", 1) == 2
    clock.shift(timedelta(hours=1))
    assert used("nudge", 1) == 0 and [take("nudge", 1, 2) for _ in range(3)] == [True, True, False]
