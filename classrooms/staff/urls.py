from django.urls import path

from classrooms.staff import views

urlpatterns = [
    path("welcome/<str:token>/", views.first_account, name="first-account"),
]
