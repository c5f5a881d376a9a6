from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: template.Context, url_name: str, label: str, count: int = 0) -> str:
    """A link to one of the library's pages, marked when it is the one on show."""
    url = reverse(url_name, args=[context["library"].pk])
    return format_html(
        '<a href="{}" aria-current="{}">{}{}</a>',
        url,
        "page" if context["request"].path == url else "false",
        label,
        format_html(' <span class="badge">{}</span>', count) if count else "",
    )
