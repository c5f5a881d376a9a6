from django.apps import AppConfig


class ClassroomsConfig(AppConfig):
    name = "classrooms"

    def ready(self) -> None:
        from classrooms.sessions import help_requests
        from games.signals import help_asked

        help_asked.connect(help_requests.on_help_asked)
