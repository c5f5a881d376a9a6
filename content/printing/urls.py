from django.urls import path

from content.printing import views

urlpatterns = [path("", views.print_and_play, name="print-and-play")]
