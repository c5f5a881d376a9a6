from django.urls import include, path

from config import health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("accounts/", include("classrooms.staff.account_urls")),
    path("libraries/<int:library_id>/", include("content.urls")),
    path("", include("games.urls")),
    path("", include("classrooms.urls")),
]
