from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def as_written(name: object) -> SafeString:
    """A name or code that keeps its own direction, and that a browser does not translate."""
    return format_html('<bdi translate="no">{}</bdi>', name)
