import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.support import play
from tracker.rules.queries.turns import acting_ids
from tracker.rules.text.refusal import Refused

MEDDLING = (
    *("initiative {0} {2}", "initiative {0} before={1}", "initiative {0} after={1}"),
    *("aside {0}", "back {0}", "remove {0}", "move {0} first", "fight {0}"),
)


@pytest.mark.parametrize("initiative", ["each", "sides", "squads"])
@pytest.mark.parametrize("seed", range(15))
def test_each_able_fighter_has_exactly_one_turn_in_a_round(seed, initiative):
    chance, names = random.Random(seed), list("ABCDEFG")
    world = play(
        f"option initiative={initiative}",
        *(f"add {name} aif role={chance.choice(['pc', 'foe'])}" for name in names),
        "set D,E,F role=foe squad=Pack",
        "fight A,B,C,D,E",
        seed=seed,
    )
    for number in range(1, 5):
        turns, always_able = Counter(), set(world.fight.ids)
        while world.fight.round == number:
            always_able &= {each.id for each in world.characters if not each.is_set_aside}
            if chance.random() < 0.6:
                line = chance.choice(MEDDLING).format(
                    *chance.sample(names, 2), chance.randint(1, 12)
                )
                with suppress(Refused):
                    world = play(line, world=world)
            else:
                turns.update(acting_ids(world))
                world = play("turn", world=world)
        assert all(count == 1 for count in turns.values())
        assert always_able <= turns.keys()
