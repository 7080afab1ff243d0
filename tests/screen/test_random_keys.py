"""Seeded keys, saves and resizes. It also runs under TSan."""

import os
import random

from tests.screen.suite import CONTENT_TYPE, SUITE, TESTS
from tests.screen.terminal import ScreenTest


class RandomKeys(ScreenTest):
    def test_any_series_of_keys_and_saves_is_survived(self):
        keys = [*"1234567jkgGJKnNfFaudDswmiypePTR/?", *"Enter Enter Enter Escape Tab Left Right Down Down NPage".split()]
        versions = [SUITE[TESTS], SUITE[TESTS].replace(CONTENT_TYPE, ""), SUITE[TESTS][:600], ""]
        chance = random.Random(int(os.environ.get("SEED", "1")))
        self.write_all(SUITE)
        terminal = self.open("watch", PATH="/nonexistent")  # so neither an editor nor the SDK can start
        terminal.wait("K1")
        for _ in range(60):
            terminal.press(*chance.choices(keys, k=12))
            self.write(TESTS, chance.choice(versions))
            terminal.resize(chance.randint(10, 180), chance.randint(4, 50))
        terminal.resize(80, 24)
        terminal.press("Escape", "1", "?")
        terminal.wait("Keys", "Everywhere")
