from django.apps import apps
from django.core.cache import cache
from django.urls import reverse
from lti_tool.models import LtiRegistration

from classrooms.classes.actions.merging import merge_pupils
from classrooms.lti import members
from classrooms.lti.claims import MEMBERS_SCOPE
from classrooms.models import Course, Enrolment, PlatformPupil, Pupil
from classrooms.privacy.actions import erasing, leavers
from classrooms.privacy.export import export_pupil
from config.backups import rows
from tests import factories
from tests.classrooms.lti.helpers import import_list, launch, link, preview, signed_in
from tests.classrooms.lti.platform import member


def ids():
    return dict(PlatformPupil.objects.values_list("user_id", "pupil__given"))


def test_every_page_is_matched_as_a_file_is_and_only_names_and_ids_stay(course, lms, teacher):
    plan = preview(teacher, course).context["preview"].plan
    assert [str(each.pupil) for each in plan.matched] == ["Ada Tester", "Ben Tester"]
    assert [str(each.pupil) for each in plan.new] == ["Zoé Newcomer"]
    assert not ids()

    import_list(teacher, course)
    assert ids() == {"p1": "Ada", "p2": "Ben", "p4": "Zoé"}
    assert course.school_class.pupils().get(given="Zoé").external_id == "S-4004"
    assert set(lms.scopes) == {MEMBERS_SCOPE}
    for user in ("p1", "t1"):
        assert launch(signed_in(teacher), lms, user).status_code == 302
    models = [each for each in apps.get_models() if each._meta.app_label != "content"]
    stored = b"".join(line for model in models for line in rows.dump(model))
    stored += b"".join(getattr(cache, "_cache", {}).values()) if hasattr(cache, "_lock") else b""
    assert b"Newcomer" in stored
    assert not [each for each in (b"private.example", b"Tess", b"Gone") if each in stored]


def test_a_known_id_wins_over_a_name(course, lms, teacher):
    link(course, Ada="p1", Ben="p2")
    lms.members = [member("p1", "Ben Tester"), member("p2", "Quite Different")]
    plan = preview(teacher, course).context["preview"].plan
    assert {each.listed.user_id: each.pupil.given for each in plan.matched} == ids()
    assert not plan.new + plan.leaving


def test_a_namesake_does_not_inherit_a_leaver_s_place(course, lms, teacher):
    link(course, Ada="p1")
    lms.members = [member("p9", "Ada Tester")]
    plan = preview(teacher, course).context["preview"].plan
    assert not plan.matched
    assert [each.listed.user_id for each in plan.unanswered] == ["p9"]


def test_the_teacher_says_which_namesake_is_which(course, lms, teacher):
    Pupil.objects.update(given="Sam")
    first, second = Pupil.objects.order_by("pk")
    lms.members = [member("p1", "Sam Tester"), member("p2", "Sam Tester")]
    assert len(preview(teacher, course).context["preview"].plan.unanswered) == 2
    import_list(teacher, course, **{"answer::1": second.pk, "answer::2": first.pk})
    assert (first.platform_ids.get().user_id, second.platform_ids.get().user_id) == ("p2", "p1")


def test_a_list_that_cannot_be_used_says_why(course, lms, teacher, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 4)
    assert "too many members" in preview(teacher, course).text
    lms.members = [{"user_id": "p1", "roles": ["Learner"]}]
    assert "sent no names" in preview(teacher, course).text
    lms.members = [{"user_id": ["p1"], "roles": ["Learner"]}]
    assert "not valid LTI" in preview(teacher, course).text
    Course.objects.update(members_url="")
    assert "turn on Names and Roles" in preview(teacher, course).text


def test_a_whole_name_is_split_and_an_email_address_is_no_id(course, lms):
    whole = {"name": "Ann van der Berg", "lis_person_sourcedid": "ann@private.example"}
    lms.members = [{"user_id": 7, "roles": ["Learner"], **whole}]
    [ann] = members.fetch_roster(course).pupils
    assert (ann.given, ann.family, ann.external_id, ann.user_id) == ("Ann", "van der Berg", "", "7")


def test_an_id_is_exported_and_erased_with_its_pupil_who_is_not_added_again(course, teacher):
    link(course, Ada="p1", Ben="p2")
    admin, ada = factories.member(course.platform.school, "admin"), Pupil.objects.get(given="Ada")
    assert export_pupil(ada, by=admin)["pupil"]["platform_ids"] == [
        {"platform": "Moodle", "id": "p1"}
    ]
    erasing.erase_pupil(ada, by=admin)
    import_list(teacher, course)
    assert ids() == {"p2": "Ben", "p4": "Zoé"}
    Enrolment.objects.filter(pupil__given="Ben").update(left_on="2001-01-01")
    Pupil.objects.filter(given="Ben").update(is_archived=True, leaver_since="2001-01-01")
    leavers.erase_due(course.platform.school)
    assert ids() == {"p4": "Zoé"}
    erasing.erase_class(course.school_class, by=admin)
    assert not ids()
    assert not Course.objects.exists()
    erasing.erase_school(course.platform.school, by=admin)
    assert not LtiRegistration.objects.exists()


def test_ids_follow_a_merge_and_go_with_the_course(course, teacher):
    link(course, Ada="p1", Ben="p2")
    merge_pupils(teacher.memberships.get(), *Pupil.objects.all())
    assert ids() == {"p1": "Ada", "p2": "Ada"}
    signed_in(teacher).post(reverse("course-disconnect", args=[course.pk]))
    assert not ids()
    assert Pupil.objects.exists()
