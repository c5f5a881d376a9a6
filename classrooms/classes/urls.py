from django.urls import path

from classrooms.classes import views

urlpatterns = [
    path("schools/<int:school_id>/classes/new/", views.new_class, name="new-class"),
    path("classes/<int:class_id>/", views.class_page, name="class"),
]
