from django.urls import path

from games import views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("play/screen/", views.screen, name="play-screen"),
    path("play/tap/", views.tap, name="play-tap"),
]
