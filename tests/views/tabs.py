"""The parameters that open each tab of each view."""

from webapp.views import VIEWS

TAB_ENDINGS = ("_tab", "_show", "_facet", "_step", "_plot", "_picture", "sampling")


def _tabs(view):
    pickers = [p for p in view.params if p.options and p.name.endswith(TAB_ENDINGS)]
    return [{picker.name: option} for picker in pickers for option in picker.options] or [{}]


TABS = [{"view": name, **tab} for name, view in VIEWS.items() for tab in _tabs(view)]
