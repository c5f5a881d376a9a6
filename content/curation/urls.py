from django.urls import path

from content.curation.views import browse

urlpatterns = [
    path("", browse.cards, name="cards"),
]
