"""Make every source of randomness repeatable from the game's seed, and lean its draws."""

from __future__ import annotations

import _random
import os
import random
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# How near a leaning float comes to 0 or 1.
EDGE = 5e-10
# Only this many draws of a game lean. A loop that waits for a run of luck would otherwise go on for very long.
LEANING_DRAWS = 150


class Randomness:
    def __init__(self) -> None:
        # The coin and the entropy are apart from what the program can seed.
        self._seed = 0
        self._entropy: _random.Random | None = None
        self.coin = _random.Random(0)
        self.lean = "none"
        self.draws = 0
        # How often chance or the clock has been asked in this game.
        self.uses = 0

    @property
    def drew(self) -> bool:
        # numpy's draws cannot be seen from here.
        return self.uses > 0 or "numpy" in sys.modules

    @property
    def entropy(self) -> _random.Random:
        """Stands in for the system's. Seeding it takes time, and few programs need it."""
        if self._entropy is None:
            self._entropy = _random.Random(0)
            self._entropy.seed(self._seed << 2 | 1 << 130)
        return self._entropy

    def begin(self, seed: int, lean: str) -> None:
        # Python seeds from the absolute value, which would make -1 the same game as 1.
        seed = seed if seed >= 0 else (1 << 128) - seed
        random.seed(seed)
        self._seed, self._entropy = seed, None
        if lean != "none":
            self.coin.seed(seed << 2 | 1 << 131)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(self.entropy.getrandbits(32))
        self.lean, self.draws, self.uses = lean, 0, 0

    def urandom(self, size: int) -> bytes:
        self.uses += 1
        return self.entropy.getrandbits(8 * size).to_bytes(size, "little") if size else b""

    def leans(self) -> bool:
        """Note a draw, and say whether it goes to the end of its range."""
        self.uses += 1
        if self.lean == "none":
            return False
        self.draws += 1
        return self.draws == 1 or (self.draws <= LEANING_DRAWS and self.coin.random() < 0.5)

    def install(self) -> None:
        os.urandom = self.urandom
        vars(random)["_urandom"] = self.urandom
        self._control_seeding(random.Random)
        self._control_draws(random.Random)
        self._control_draws(random.SystemRandom)
        shared = vars(random)["_inst"]
        vars(random).update(seed=shared.seed, random=shared.random, getrandbits=shared.getrandbits)

    def _control_seeding(self, generator: Any) -> None:
        real_seed, real_bits = generator.seed, generator.getrandbits

        def seed(instance: Any, a: Any = None, version: int = 2) -> None:
            real_seed(instance, self.entropy.getrandbits(128) if a is None else a, version)

        def getrandbits(instance: Any, k: int) -> Any:
            self.uses += 1
            return real_bits(instance, k)

        generator.seed, generator.getrandbits = seed, getrandbits

    def _control_draws(self, generator: Any) -> None:
        real_below, real_float = generator._randbelow, generator.random

        def below(instance: Any, n: int) -> Any:
            value = real_below(instance, n)
            if n > 1 and self.leans():
                return 0 if self.lean == "low" else n - 1
            return value

        def fraction(instance: Any) -> Any:
            value = real_float(instance)
            if self.leans():
                gap = EDGE * (1 + value) / 2
                return gap if self.lean == "low" else 1 - gap
            return value

        fraction.__name__ = fraction.__qualname__ = "random"
        generator._randbelow, generator.random = below, fraction
