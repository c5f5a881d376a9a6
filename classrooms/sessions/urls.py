from django.urls import include, path

from classrooms.sessions.assigning import views as assign_views
from classrooms.sessions.joining import views as join_views
from classrooms.sessions.joining import waiting
from classrooms.sessions.paper import views as paper_views
from classrooms.sessions.running.views import screens
from classrooms.sessions.seating.views import seating

session_urls = [
    path("", screens.dashboard, name="session"),
    path("screen/", screens.dashboard_screen, name="session-screen"),
    path("do/", screens.command, name="session-command"),
    path("projector/", screens.projector, name="projector"),
    path("projector/screen/", screens.projector_screen, name="projector-screen"),
    path("seating/", seating, name="session-seating"),
    path("paper/", paper_views.played, name="paper-session"),
    path("edit/", assign_views.edit, name="session-edit"),
    path("cancel/", assign_views.cancel, name="session-cancel"),
    path("situations/", assign_views.situations, name="session-situations"),
]

urlpatterns = [
    path("join", join_views.join, name="join"),
    path("join/", join_views.join, name="join-slash"),
    path("join/share/", join_views.share, name="join-share"),
    path("join/launched/", waiting.launched, name="join-launched"),
    path("join/class/<str:token>", waiting.with_link, name="join-class"),
    path("join/card/<str:code>", join_views.with_card, name="join-card"),
    path("join/<str:code>", join_views.with_code, name="join-code"),
    path("join/<str:code>/taken/", join_views.taken, name="join-taken"),
    path("schools/<int:school_id>/assign/", assign_views.assign, name="assign"),
    path("schools/<int:school_id>/practice/", assign_views.practice, name="practice"),
    path("schools/<int:school_id>/paper/", paper_views.choose_class, name="paper-game"),
    path("classes/<int:class_id>/paper/", paper_views.new, name="paper-new"),
    path("sessions/<int:session_id>/", include(session_urls)),
]
