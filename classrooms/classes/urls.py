from django.urls import include, path

from classrooms.classes.views import cards, classes, links, pupils

class_urls = [
    path("", classes.class_page, name="class"),
    path("settings/", classes.settings, name="class-settings"),
    path("archive/", classes.archive, name="class-archive"),
    path("restore/", classes.restore, name="class-restore"),
    path("keep-apart/", classes.keep_apart, name="keep-apart"),
    path("join-cards/", cards.card_sheet, name="class-cards"),
    path("link/", links.class_link, name="class-link"),
    path("pupils/new/", pupils.new_pupil, name="new-pupil"),
    path("pupils/<int:pupil_id>/archive/", pupils.archive, name="pupil-archive"),
    path("pupils/<int:pupil_id>/restore/", pupils.restore, name="pupil-restore"),
    path("pupils/<int:pupil_id>/new-card/", cards.reissue, name="pupil-card"),
]

urlpatterns = [
    path("schools/<int:school_id>/classes/", classes.class_list, name="classes"),
    path("schools/<int:school_id>/new-year/", classes.new_year, name="new-year"),
    path("schools/<int:school_id>/pupils/", pupils.pupil_list, name="pupils"),
    path("classes/<int:class_id>/", include(class_urls)),
    path("pupils/<int:pupil_id>/", pupils.pupil_page, name="pupil"),
    path("pupils/<int:pupil_id>/move/", pupils.move, name="pupil-move"),
    path("pupils/<int:pupil_id>/merge/", pupils.merge, name="pupil-merge"),
]
