"""The names that begin with `mfa_` are those to which allauth redirects."""

from django.urls import include, path

from classrooms.second_factor.views import own, school

own_urls = [
    path("", own.index, name="mfa_index"),
    path("check/", own.SignInStep.as_view(), name="mfa_authenticate"),
    path("app/", own.add_app, name="mfa_activate_totp"),
    path("passkey/", own.add_passkey, name="mfa_add_webauthn"),
    path("remove/", own.remove, name="second-factor-remove"),
    path("codes/", own.recovery_codes, name="mfa_view_recovery_codes"),
    path("codes/new/", own.new_recovery_codes, name="mfa_generate_recovery_codes"),
]

school_urls = [
    path("second-factor/", school.overview, name="school-second-factor"),
    path("<int:member_id>/second-factor/", school.reset, name="member-second-factor-reset"),
]

urlpatterns = [
    path("accounts/second-factor/", include(own_urls)),
    path("schools/<int:school_id>/staff/", include(school_urls)),
]
