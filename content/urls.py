"""The pages of one library. Every view here is also given `library_id`."""

from django.urls import include, path

from content.phrases import views as phrases
from content.printing.letter import letter

urlpatterns = [
    path("letter/", letter, name="letter"),
    path("languages/<slug:language>/phrases/", phrases.phrases, name="phrases"),
    path("languages/<slug:language>/phrases/sheet/", phrases.spreadsheet, name="phrases-sheet"),
    path("", include("content.curation.urls")),
    path("lessons/", include("content.programme.urls")),
    path("spreadsheets/", include("content.exchange.urls")),
    path("", include("content.pictures.urls")),
]
