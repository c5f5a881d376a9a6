from django import template

from content.lib.direction import direction

register = template.Library()
register.filter(direction)
