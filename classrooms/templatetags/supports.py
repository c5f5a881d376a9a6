"""Puts supports on the pages of packages that may not import them."""

from typing import Any

from django import template

from classrooms.models import Class, Membership, Pupil
from classrooms.supports import export, previews
from classrooms.supports.forms import SupportForm

register = template.Library()
register.filter("support_in_words", export.in_words)


@register.inclusion_tag("classrooms/supports/form.html")
def support_form(membership: Membership, pupil: Pupil) -> dict[str, Any]:
    return {"pupil": pupil, "form": SupportForm(membership=membership, pupil=pupil)}


@register.filter
def gets_previews(school_class: Class | None) -> bool:
    return bool(school_class and previews.wanted_in(school_class).exists())
