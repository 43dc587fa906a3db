"""The lab's views, one module or package each. Each defines `VIEW`, a `panel.View`."""

import importlib
from typing import Any

from webapp.drawing.panel import View
from webapp.state.model import FITTING, MODEL
from webapp.state.page import PAGE, VIEW_NAMES
from webapp.state.params import Param
from webapp.state.reading import READING, SOURCE

CORE = (*SOURCE, *READING, *MODEL, *FITTING, *PAGE)
"""The parameters that belong to no one view."""
VIEWS: dict[str, View] = {
    name: importlib.import_module(f"{__name__}.{name}").VIEW for name in VIEW_NAMES
}
PARAMS: dict[str, Param[Any]] = {
    param.name: param for group in (CORE, *(v.params for v in VIEWS.values())) for param in group
}
