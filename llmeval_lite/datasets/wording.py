"""`_("...")` gives a message in the current language, from the catalogue in locale/."""

from ..language import gettext_beside

_ = gettext_beside(__file__)
