from django import template

from content import texts
from content.lib.direction import direction

register = template.Library()
register.filter(direction)


@register.filter
def offered_languages(library_id: int | None) -> tuple[tuple[str, str], ...]:
    """The codes and names of those that the library's pupils may choose."""
    return texts.languages(library_id)
