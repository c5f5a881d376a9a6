import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('classrooms', '0001_initial'),
        ('content', '0001_initial'),
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='attendance',
            name='player',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='attendance', to='games.player'),
        ),
        migrations.AddField(
            model_name='auditentry',
            name='actor',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='auditentry',
            name='member',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='class',
            name='previous',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='successors', to='classrooms.class'),
        ),
        migrations.AddField(
            model_name='class',
            name='teachers',
            field=models.ManyToManyField(blank=True, related_name='classes', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='auditentry',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='classrooms.class'),
        ),
        migrations.AddField(
            model_name='enrolment',
            name='school_class',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='enrolments', to='classrooms.class'),
        ),
        migrations.AddField(
            model_name='helprequest',
            name='attendance',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='help_requests', to='classrooms.attendance'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='invited_by',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='membership',
            name='user',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='keepapart',
            name='first',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='classrooms.pupil'),
        ),
        migrations.AddField(
            model_name='keepapart',
            name='second',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='classrooms.pupil'),
        ),
        migrations.AddField(
            model_name='enrolment',
            name='pupil',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='enrolments', to='classrooms.pupil'),
        ),
        migrations.AddField(
            model_name='auditentry',
            name='pupil',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='classrooms.pupil'),
        ),
        migrations.AddField(
            model_name='attendance',
            name='pupil',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='attendances', to='classrooms.pupil'),
        ),
        migrations.AddField(
            model_name='report',
            name='reader',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reports', to='classrooms.membership'),
        ),
        migrations.AddField(
            model_name='report',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='classrooms.class'),
        ),
        migrations.AddField(
            model_name='reportpiece',
            name='report',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pieces', to='classrooms.report'),
        ),
        migrations.AddField(
            model_name='reportschedule',
            name='reader',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='report_schedules', to='classrooms.membership'),
        ),
        migrations.AddField(
            model_name='reportschedule',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='classrooms.class'),
        ),
        migrations.AddField(
            model_name='report',
            name='schedule',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='classrooms.reportschedule'),
        ),
        migrations.AddField(
            model_name='roundsums',
            name='category',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.category'),
        ),
        migrations.AddField(
            model_name='roundsums',
            name='revision',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.revision'),
        ),
        migrations.AddField(
            model_name='roundsums',
            name='theme',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.theme'),
        ),
        migrations.AddField(
            model_name='school',
            name='library',
            field=models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='content.library'),
        ),
        migrations.AddField(
            model_name='reach',
            name='school',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='classrooms.school'),
        ),
        migrations.AddField(
            model_name='pupil',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pupils', to='classrooms.school'),
        ),
        migrations.AddField(
            model_name='membership',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='classrooms.school'),
        ),
        migrations.AddField(
            model_name='invitation',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='classrooms.school'),
        ),
        migrations.AddField(
            model_name='class',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='classes', to='classrooms.school'),
        ),
        migrations.AddField(
            model_name='auditentry',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='audit_entries', to='classrooms.school'),
        ),
        migrations.CreateModel(
            name='SessionSums',
            fields=[
                ('rounds', models.IntegerField(default=0)),
                ('right', models.IntegerField(default=0)),
                ('guesses', models.IntegerField(default=0)),
                ('right_sq', models.IntegerField(default=0)),
                ('guesses_sq', models.IntegerField(default=0)),
                ('right_x_guesses', models.IntegerField(default=0)),
                ('compared_rounds', models.IntegerField(default=0)),
                ('alike', models.IntegerField(default=0)),
                ('compared', models.IntegerField(default=0)),
                ('alike_sq', models.IntegerField(default=0)),
                ('compared_sq', models.IntegerField(default=0)),
                ('alike_x_compared', models.IntegerField(default=0)),
                ('different_rounds', models.IntegerField(default=0)),
                ('bridged', models.IntegerField(default=0)),
                ('different', models.IntegerField(default=0)),
                ('bridged_sq', models.IntegerField(default=0)),
                ('different_sq', models.IntegerField(default=0)),
                ('bridged_x_different', models.IntegerField(default=0)),
                ('insight_guesses', models.IntegerField(default=0)),
                ('room_rounds', models.IntegerField(default=0)),
                ('gain', models.FloatField(default=0)),
                ('room', models.FloatField(default=0)),
                ('gain_sq', models.FloatField(default=0)),
                ('room_sq', models.FloatField(default=0)),
                ('gain_x_room', models.FloatField(default=0)),
                ('session', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='sums', serialize=False, to='classrooms.session')),
                ('day', models.DateField()),
                ('month', models.DateField()),
                ('pupils', models.PositiveSmallIntegerField()),
                ('absent', models.PositiveSmallIntegerField()),
                ('help_requests', models.PositiveSmallIntegerField()),
                ('is_reviewable', models.BooleanField()),
                ('day_number', models.IntegerField()),
                ('insight', models.FloatField(null=True)),
                ('weight', models.FloatField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name='session',
            name='room',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.room'),
        ),
        migrations.AddField(
            model_name='session',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sessions', to='classrooms.school'),
        ),
        migrations.AddField(
            model_name='session',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='sessions', to='classrooms.class'),
        ),
        migrations.AddField(
            model_name='session',
            name='teacher',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='sessions', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='roundsums',
            name='session',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='round_sums', to='classrooms.session'),
        ),
        migrations.AddField(
            model_name='attendance',
            name='session',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attendances', to='classrooms.session'),
        ),
        migrations.AddField(
            model_name='tablesums',
            name='session',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='table_sums', to='classrooms.session'),
        ),
        migrations.AddField(
            model_name='term',
            name='school',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='terms', to='classrooms.school'),
        ),
        migrations.AddField(
            model_name='themecount',
            name='theme',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='content.theme'),
        ),
        migrations.AddConstraint(
            model_name='helprequest',
            constraint=models.UniqueConstraint(condition=models.Q(('acknowledged_at', None)), fields=('attendance',), name='one_open_request'),
        ),
        migrations.AddConstraint(
            model_name='keepapart',
            constraint=models.UniqueConstraint(fields=('first', 'second'), name='unique_pair'),
        ),
        migrations.AddConstraint(
            model_name='enrolment',
            constraint=models.UniqueConstraint(condition=models.Q(('left_on', None)), fields=('pupil', 'school_class'), name='enrolled_once'),
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('school', 'user'), name='unique_member'),
        ),
        migrations.AddConstraint(
            model_name='invitation',
            constraint=models.UniqueConstraint(fields=('school', 'email'), name='invited_once'),
        ),
        migrations.AddField(
            model_name='themecount',
            name='held',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='themes', to='classrooms.sessionsums'),
        ),
        migrations.AddField(
            model_name='sessionsums',
            name='school',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='classrooms.school'),
        ),
        migrations.AddField(
            model_name='sessionsums',
            name='school_class',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='classrooms.class'),
        ),
        migrations.AddField(
            model_name='reach',
            name='held',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reach', to='classrooms.sessionsums'),
        ),
        migrations.AddConstraint(
            model_name='attendance',
            constraint=models.UniqueConstraint(fields=('session', 'pupil'), name='attends_once'),
        ),
        migrations.AddConstraint(
            model_name='tablesums',
            constraint=models.UniqueConstraint(fields=('session', 'number'), name='unique_table_sums'),
        ),
        migrations.AddIndex(
            model_name='sessionsums',
            index=models.Index(fields=['school', 'day'], name='classrooms__school__4f5f25_idx'),
        ),
        migrations.AddIndex(
            model_name='reach',
            index=models.Index(fields=['school', 'day', 'last_in_class'], name='classrooms__school__2ac553_idx'),
        ),
    ]
