from urllib.parse import parse_qsl, urlsplit

from django.test import Client
from django.urls import reverse

from classrooms.lti import actions
from tests import factories


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def register(school, lms, **changes):
    platform = actions.add_platform(school, "Moodle")
    actions.register(platform, lms.details(**changes), by=factories.member(school, "admin"))
    install(platform, lms)
    return platform


def install(platform, lms):
    login, launch, keys = (
        reverse(f"lti-{to}", args=[platform.uid]) for to in ("login", "launch", "keys")
    )
    lms.install(login, launch)
    lms.get_registration().set_tool_key_set(Client().get(keys).json())


def signed_launch(client, lms, user, **hint):
    asked = client.get(lms.login_url(user, **hint), headers={"Sec-Fetch-Dest": "document"})
    return lms.launch(dict(parse_qsl(urlsplit(asked["Location"]).query)))


def post(client, form):
    return client.post(form["launch_url"], form)


def launch(client, lms, user, **hint):
    return post(client, signed_launch(client, lms, user, **hint))


def preview(teacher, course, **choices):
    url = reverse("course-import", args=[course.pk])
    return signed_in(teacher).post(url, choices, headers={"HX-Request": "true"})


def import_list(teacher, course, **choices):
    shown = preview(teacher, course).context["preview"]
    if choices:
        shown = preview(teacher, course, digest=shown.digest, **choices).context["preview"]
    done = preview(
        teacher, course, digest=shown.digest, confirm=shown.plan.fingerprint(), **choices
    )
    assert done["HX-Redirect"] == reverse("class", args=[course.school_class_id])


def link(course, **user_ids):
    for given, user_id in user_ids.items():
        pupil = course.school_class.pupils().get(given=given)
        course.platform.pupils.create(pupil=pupil, user_id=user_id)
