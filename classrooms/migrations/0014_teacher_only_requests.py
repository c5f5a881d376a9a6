"""Requests that were made under 1.0.0 were promised to the teacher alone, and stay so."""

from django.db import migrations, models


def copy_requests(apps, schema_editor):
    database = schema_editor.connection.alias
    old = apps.get_model("classrooms", "HelpRequest").objects.using(database)
    new = apps.get_model("classrooms", "TalkRequest").objects.using(database)
    for each in old.order_by("pk"):
        attendance, closed_at = each.attendance, each.acknowledged_at
        session, school_class = attendance.session, attendance.session.school_class
        teachers = school_class.teachers.all() if school_class else filter(None, [session.teacher])
        teachers = list(teachers)
        fields = {}
        if attendance.pupil_id or not closed_at:
            seat = attendance.player.seats.order_by("pk").last()
            fields = {
                "session": session,
                "school_class": school_class,
                "class_name": school_class.name if school_class else "",
                "pupil_id": attendance.pupil_id,
                "name": "" if attendance.pupil_id else attendance.player.name,
                "table": seat.table.number if seat else None,
            }
        asked = new.create(
            school_id=session.school_id,
            asked_at=each.asked_at,
            closed_at=closed_at,
            state="closed" if closed_at else "new",
            is_for_teacher=True,
            is_teacher_only=True,
            told_names=", ".join(teacher.name or teacher.email for teacher in teachers),
            **fields,
        )
        asked.told.set(teachers)
        if closed_at:  # 1.0.0 had one button for both, and did not store who pressed it
            asked.steps.create(number=1, kind="seen", at=closed_at)
            asked.steps.create(number=2, kind="closed", at=closed_at)


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0013_lesson_steps")]

    operations = [
        migrations.AlterField("sessionsums", "help_requests", models.PositiveSmallIntegerField(default=0)),
        migrations.RunPython(copy_requests, migrations.RunPython.noop),
    ]
