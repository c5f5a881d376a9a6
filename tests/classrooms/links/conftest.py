from tests.classrooms.safeguarding.conftest import clock, mailbox, staffed  # noqa: F401
