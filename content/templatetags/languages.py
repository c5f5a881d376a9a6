from django import template

from content import texts

register = template.Library()


@register.filter
def offered_languages(library_id: int | None) -> tuple[tuple[str, str], ...]:
    """The codes and names of those that the library's pupils may choose."""
    return texts.languages(library_id)
