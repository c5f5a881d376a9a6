from django import template

from content.lib.names import as_written

register = template.Library()
register.filter(as_written)
