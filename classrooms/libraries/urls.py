from django.urls import path

from classrooms.libraries import views

urlpatterns = [
    path("libraries/<int:library_id>/evidence/", views.card_evidence, name="card-evidence"),
    path("libraries/built-in/", views.builtin_library, name="builtin-library"),
    path("libraries/built-in/curators/", views.builtin_curators, name="builtin-curators"),
]
