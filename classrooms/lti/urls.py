from django.urls import path

from classrooms.lti.views import courses, launches, platforms

urlpatterns = [
    path("schools/<int:school_id>/platforms/", platforms.platforms, name="platforms"),
    path("platforms/<int:platform_id>/", platforms.platform, name="platform"),
    path("platforms/<int:platform_id>/remove/", platforms.remove, name="platform-remove"),
    path("courses/<int:course_id>/import/", courses.import_members, name="course-import"),
    path("courses/<int:course_id>/disconnect/", courses.disconnect, name="course-disconnect"),
    path("lti/register/<str:token>/", platforms.register, name="lti-register"),
    path("lti/<uuid:platform_uid>/keys/", launches.keys, name="lti-keys"),
    path("lti/<uuid:platform_uid>/login/", launches.login, name="lti-login"),
    path("lti/<uuid:platform_uid>/launch/", launches.launch, name="lti-launch"),
    path("lti/frames/<slug:token>/", launches.frame, name="lti-frame"),
    path("lti/courses/<slug:token>/", courses.course, name="lti-course"),
]
