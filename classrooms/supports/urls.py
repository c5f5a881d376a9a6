from django.urls import path

from classrooms.supports import views

urlpatterns = [
    path("pupils/<int:pupil_id>/support/", views.save, name="pupil-support"),
    path(
        "classes/<int:class_id>/plan/<int:lesson_id>/previews/",
        views.lesson_previews,
        name="lesson-previews",
    ),
    path("sessions/<int:session_id>/previews/", views.session_previews, name="session-previews"),
]
