from django.urls import include, path

from classrooms import home, languages
from classrooms.libraries import pictures

urlpatterns = [
    path("", home.home, name="home"),
    path("language/", languages.switch, name="language"),
    path("schools/<int:school_id>/", home.school, name="school"),
    path("pictures/<slug:picture_slug>.jpg", pictures.picture, name="picture"),
    path("", include("classrooms.classes.urls")),
    path("", include("classrooms.rosters.urls")),
    path("", include("classrooms.lti.urls")),
    path("", include("classrooms.libraries.urls")),
    path("", include("classrooms.sessions.urls")),
    path("", include("classrooms.lessons.running.urls")),
    path("", include("classrooms.lessons.planning.urls")),
    path("", include("classrooms.cover.urls")),
    path("", include("classrooms.supports.urls")),
    path("", include("classrooms.safeguarding.urls")),
    path("", include("classrooms.reports.urls")),
    path("", include("classrooms.staff.urls")),
    path("", include("classrooms.second_factor.urls")),
    path("", include("classrooms.privacy.urls")),
    path("", include("classrooms.reports.exports.urls")),
]
