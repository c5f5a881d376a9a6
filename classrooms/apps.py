from django.apps import AppConfig


class ClassroomsConfig(AppConfig):
    name = "classrooms"

    def ready(self) -> None:
        from classrooms.libraries import exchange
        from classrooms.sessions import help_requests
        from content.exchange.signals import cards_moved
        from games.signals import help_asked

        cards_moved.connect(exchange.on_cards_moved)
        help_asked.connect(help_requests.on_help_asked)
