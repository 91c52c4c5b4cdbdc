"""`_("...")` gives a message in the current language, from the catalogue in locale/."""

from ..language import gettext_beside

_ = gettext_beside(__file__)


def N_(english: str) -> str:
    """Marks a message for the catalogue. `_` translates it later, when it is shown."""
    return english
