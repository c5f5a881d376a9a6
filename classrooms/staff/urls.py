from django.urls import include, path

from classrooms.staff.views import joining, people, schools

in_school = [
    path("settings/", schools.school_settings, name="school-settings"),
    path("staff/", people.staff, name="staff"),
    path("staff/appoint/", people.appoint, name="appoint"),
    path("staff/<int:member_id>/", people.member, {"removing": False}, name="member"),
    path("staff/<int:member_id>/remove/", people.member, {"removing": True}, name="member-remove"),
    path("staff/<int:member_id>/password/", people.password_link, name="member-password-link"),
    path(
        "invitations/<int:invitation_id>/renew/", people.renew_invitation, name="invitation-renew"
    ),
    path(
        "invitations/<int:invitation_id>/revoke/",
        people.revoke_invitation,
        name="invitation-revoke",
    ),
]

urlpatterns = [
    path("welcome/<str:token>/", joining.first_account, name="first-account"),
    path("invitation/<str:token>/", joining.invitation, name="invitation"),
    path("installation/", schools.installation, name="installation"),
    path("installation/<int:school_id>/admin/", schools.first_admin, name="first-admin"),
    path("installation/<int:school_id>/delete/", schools.delete_school, name="school-delete"),
    path("schools/<int:school_id>/", include(in_school)),
]
