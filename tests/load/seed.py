"""`python -m tests.load.seed PUPILS playing|lobby`: classes of 30, made through the real actions.

Prints each session's cookies and seating as JSON.
"""

import json
import os
import sys

import django

CLASS_SIZE = 30
ROUNDS = 12


def main(pupils, stage):
    from django.conf import settings
    from django.db import transaction
    from django.test import Client

    from content.deck.install import ensure_installed
    from games.tables import store
    from tests import factories

    ensure_installed()
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    school, sessions = factories.school(), []
    for first in range(0, pupils, CLASS_SIZE):
        with transaction.atomic():
            teacher, client = factories.member(school, "teacher"), Client()
            client.force_login(teacher)
            session = getattr(factories, stage)(
                teacher, min(CLASS_SIZE, pupils - first), rounds=ROUNDS
            )
        sessions.append(
            {
                "id": session.pk,
                "code": session.code,
                "teacher": client.cookies.output(attrs=["-"], header="").strip(),
                "pupils": list(session.attendances.values_list("pk", flat=True)),
                "tables": [
                    [
                        f"{settings.DEVICE_COOKIE_NAME}={session.tokens[each.name]}"
                        for each in scene.seated()
                    ]
                    for scene in store.load_all(session.room.tables.all())
                ],
            }
        )
    print(json.dumps(sessions))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    main(int(sys.argv[1]), sys.argv[2])
