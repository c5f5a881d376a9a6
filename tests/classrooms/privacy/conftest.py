from tests.classrooms.staff.conftest import admin

__all__ = ["admin"]
