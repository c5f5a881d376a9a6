from django.urls import include, path

from classrooms.privacy import views

in_school = [
    path("", views.privacy, name="privacy"),
    path("pupils/<int:pupil_id>/", views.pupil, name="privacy-pupil"),
    path("pupils/<int:pupil_id>/export/", views.export, name="privacy-export"),
    path("leavers/", views.leaver_list, name="privacy-leavers"),
    path("classes/<int:class_id>/erase/", views.erase_class, name="erase-class"),
    path("erase/", views.erase_school, name="erase-school"),
    path("log/", views.audit_log, name="audit-log"),
]

urlpatterns = [
    path("schools/<int:school_id>/privacy/", include(in_school)),
    path("schools/<int:school_id>/withheld/", views.withheld_texts, name="withheld-texts"),
    path("erasures/<uuid:erasure_id>/", views.erasure, name="erasure"),
    path("confirm-clock/", views.confirm_clock, name="confirm-clock"),
]
