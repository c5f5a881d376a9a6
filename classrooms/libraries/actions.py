from classrooms.models import User


def set_builtin_curator(user: User, curates: bool) -> None:
    user.curates_builtin = curates
    user.save(update_fields=["curates_builtin"])
