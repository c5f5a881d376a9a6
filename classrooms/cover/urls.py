from django.urls import path

from classrooms.cover.views import holders, teachers

SESSION = "sessions/<int:session_id>/"

urlpatterns = [
    path(f"{SESSION}cover/", teachers.cover, name="session-cover"),
    path(f"{SESSION}phone/", teachers.phone, name="session-phone"),
    path(f"{SESSION}guide/", holders.guide, name="session-guide"),
    path(f"{SESSION}asked/", holders.asked, name="session-asked"),
    path(
        "classes/<int:class_id>/plan/<int:lesson_id>/cover/", teachers.lesson, name="lesson-cover"
    ),
    path("run/<str:token>", holders.open_link, name="pass"),
]
