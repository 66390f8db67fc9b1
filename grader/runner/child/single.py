"""One game in a fresh interpreter."""

from __future__ import annotations

import gc
import marshal
import os

from . import wire
from .program import PreparedProgram, read_orders


def main(modules_at_start: set[str], orders: str, game: str) -> None:
    screen = os.dup(1)
    keyboard = os.dup(0)
    program = PreparedProgram(read_orders(orders), modules_at_start)
    os.write(screen, wire.ready(program.is_tidy, program.protections))
    if game != "none":
        gc.freeze()
        program.play(marshal.loads(bytes.fromhex(game)), keyboard, screen)
