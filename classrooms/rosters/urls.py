from django.urls import path

from classrooms.rosters import views

urlpatterns = [
    path("schools/<int:school_id>/classes/new/", views.new_class, name="new-class"),
    path("schools/<int:school_id>/import/", views.school_import, name="school-import"),
    path("classes/<int:class_id>/import/", views.class_import, name="class-import"),
]
