"""How much work this run takes on: `scripts/test` by itself, with --thorough, and with --full."""

import os

LEVEL = os.environ.get("SADDLE_TEST_LEVEL")
IS_LIGHT = LEVEL is None


def by_level(light, thorough, full):
    return {None: light, "full": full}.get(LEVEL, thorough)


def seeds(thorough):
    return range(by_level(thorough // 5, thorough, 10 * thorough))
