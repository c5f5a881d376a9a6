from django.test import Client
from django.urls import reverse

from classrooms import passes
from classrooms.classes.actions.links import make_link
from classrooms.cover.actions import arrange_cover
from classrooms.models import ClassLink
from tests.lesson import Lesson


def class_link(school_class):
    make_link(school_class)
    return reverse("join-class", args=[ClassLink.objects.get(school_class=school_class).token])


def path_of(found):
    return reverse("pass", args=[passes.link_code(found)])


def holder(found):
    """The session, run from a browser that has opened this pass's link."""
    lesson = Lesson(found.made_by, found.session)
    lesson.client = Client()
    assert lesson.client.post(path_of(found)).status_code == 302
    return lesson


def covered(session):
    return holder(arrange_cover(session, session.teacher, session.school.today()))
