"""People's names and codes in a page."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString


def as_written(name: object) -> SafeString:
    """It keeps its own direction, and a browser does not turn Rose or Hope into another word."""
    return format_html('<bdi translate="no">{}</bdi>', name)


def with_name(message: str, name: str, **numbers: int) -> SafeString:
    """Fills in a translated message's %(name)s, for a page to show."""
    return SafeString(escape(message) % {"name": as_written(name), **numbers})
