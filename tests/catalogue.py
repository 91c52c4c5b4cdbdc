"""Every view, and the settings at which to try it."""

from itertools import product

from llmeval_lite import views
from llmeval_lite.views.binder import View

VIEWS = {name: found for name in views.__all__ if isinstance(found := getattr(views, name), View)}


def extremes(view):
    """Every combination of the controls' ends, which includes all zeros; then the presets."""
    ends = product(*(control.extremes() for control in view.controls.values()))
    return [
        {},
        *(dict(zip(view.controls, end, strict=True)) for end in ends),
        *view.presets.values(),
    ]
