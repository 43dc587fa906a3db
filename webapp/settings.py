"""The command line's choices, as they reach each worker process: through the environment."""

import os
from pathlib import Path

DATASETS, LESSONS, BEHIND_PROXY = "OLS_LAB_DATASETS", "OLS_LAB_LESSONS", "OLS_LAB_BEHIND_PROXY"
ROOM_URL = "OLS_LAB_ROOM_URL"
"""The address at which phones in the room reach a lab that was opened to them."""
BUILD = "OLS_LAB_BUILD"
"""The folder of built scripts. Processes that start later must serve the same one, even if the
sources have changed since, or each heavy request would make the page load again."""


def folder(name: str) -> Path | None:
    return Path(os.environ[name]) if os.environ.get(name) else None
