from django.urls import include, path

from classrooms.reports.exports import views

downloads = [
    path("", views.downloads, name="downloads"),
    path("progress/", views.progress, name="downloads-progress"),
    path("records/", views.ask_for_records, name="ask-for-records"),
    path("<int:report_id>/", views.download, name="download"),
    path("<int:report_id>/retry/", views.retry, name="download-retry"),
    path("<int:report_id>/delete/", views.delete, name="download-delete"),
    path("schedules/", views.add_schedule, name="report-schedule"),
    path("schedules/reviewers/", views.schedule_for_reviewers, name="reviewers-schedule"),
    path("schedules/<int:schedule_id>/stop/", views.stop_schedule, name="report-schedule-stop"),
]

urlpatterns = [path("schools/<int:school_id>/downloads/", include(downloads))]
