from django.urls import path

from content.exchange import views

urlpatterns = [
    path("", views.spreadsheets, name="card-spreadsheets"),
    path("export/", views.export, name="cards-export"),
    path("import/", views.confirm, name="cards-import"),
]
