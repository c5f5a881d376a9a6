import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
    ]

    operations = [
        migrations.CreateModel(
            name='Attendance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('expected', 'Expected'), ('present', 'Took part'), ('absent', 'Absent'), ('removed', 'Removed'), ('opted-out', 'Does not take part')], default='expected', max_length=12)),
                ('planned_table', models.PositiveSmallIntegerField(null=True)),
                ('is_renamed', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='AuditEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('roles', 'Role change'), ('import', 'Import'), ('export', 'Export'), ('erasure', 'Erasure'), ('settings', 'Change of settings'), ('view', 'View of pupil-level data')], max_length=12)),
                ('event', models.CharField(max_length=40)),
                ('facts', models.JSONField(default=dict)),
                ('at', models.DateTimeField(auto_now_add=True)),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Class',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='Class name')),
                ('age', models.PositiveSmallIntegerField(validators=[django.core.validators.MinValueValidator(8), django.core.validators.MaxValueValidator(19)], verbose_name='Age of the youngest pupils')),
                ('year_group', models.CharField(blank=True, max_length=40, verbose_name='Year group')),
                ('is_archived', models.BooleanField(default=False)),
                ('is_erased', models.BooleanField(default=False)),
                ('archived_on', models.DateField(blank=True, null=True)),
                ('uses_join_cards', models.BooleanField(default=False)),
                ('sourced_id', models.TextField(blank=True)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Enrolment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('joined_on', models.DateField()),
                ('left_on', models.DateField(blank=True, null=True)),
                ('ended_with', models.CharField(blank=True, choices=[('class', 'Class'), ('pupil', 'Pupil')], max_length=5)),
            ],
        ),
        migrations.CreateModel(
            name='HelpRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('asked_at', models.DateTimeField(auto_now_add=True)),
                ('acknowledged_at', models.DateTimeField(null=True)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('email', models.EmailField(max_length=254)),
                ('roles', models.JSONField(default=list)),
                ('nonce', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('expires_at', models.DateTimeField()),
            ],
            options={
                'ordering': ['email'],
            },
        ),
        migrations.CreateModel(
            name='KeepApart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ],
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_admin', models.BooleanField(default=False)),
                ('is_teacher', models.BooleanField(default=False)),
                ('is_reviewer', models.BooleanField(default=False)),
                ('is_curator', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Pupil',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('given', models.CharField(max_length=100, verbose_name='Given name')),
                ('family', models.CharField(blank=True, max_length=100, verbose_name='Family name')),
                ('label', models.CharField(blank=True, max_length=20, verbose_name='Label')),
                ('external_id', models.CharField(blank=True, max_length=100, verbose_name='Pupil ID')),
                ('sourced_id', models.CharField(blank=True, max_length=100)),
                ('card_code', models.CharField(blank=True, max_length=12, null=True, unique=True)),
                ('opted_out', models.BooleanField(default=False, verbose_name='Does not take part')),
                ('is_archived', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['given', 'family', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Reach',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField()),
                ('last_in_class', models.DateField()),
                ('last_in_school', models.DateField()),
                ('pupils', models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('format', models.CharField(choices=[('pdf', 'PDF, with charts'), ('xlsx', 'Excel workbook'), ('csv', 'CSV'), ('jsonl', 'Game records')], max_length=8)),
                ('period', models.CharField(max_length=40)),
                ('period_name', models.CharField(max_length=120)),
                ('language', models.CharField(max_length=12)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('making', 'Being made'), ('ready', 'Ready'), ('failed', 'Failed')], default='waiting', max_length=8)),
                ('progress', models.PositiveSmallIntegerField(default=0)),
                ('failure', models.TextField(blank=True)),
                ('attempt', models.PositiveIntegerField(default=0)),
                ('attempts_left', models.PositiveSmallIntegerField(default=3)),
                ('deadline', models.DateTimeField(default=django.utils.timezone.now)),
                ('email_due_at', models.DateTimeField(null=True)),
                ('size', models.PositiveBigIntegerField(default=0)),
                ('asked_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField()),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='ReportPiece',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('compressed', models.BinaryField()),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='ReportSchedule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('format', models.CharField(choices=[('pdf', 'PDF, with charts'), ('xlsx', 'Excel workbook'), ('csv', 'CSV'), ('jsonl', 'Game records')], max_length=8)),
                ('every', models.CharField(choices=[('week', 'Every Monday'), ('term', 'After each term')], max_length=8)),
                ('language', models.CharField(max_length=12)),
                ('site_url', models.CharField(max_length=300)),
                ('last_run_on', models.DateField()),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='RoundSums',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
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
                ('card', models.PositiveIntegerField()),
                ('spread', models.JSONField(default=dict)),
                ('mistaken', models.JSONField(default=dict)),
                ('passes', models.PositiveSmallIntegerField(default=0)),
                ('passed_over', models.JSONField(default=list)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='School',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120, verbose_name='School name')),
                ('time_zone', models.CharField(default='UTC', max_length=64, verbose_name='Time zone')),
                ('language', models.CharField(default='en', max_length=12, verbose_name='Language')),
                ('retention_months', models.PositiveSmallIntegerField(default=13, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(120)], verbose_name='Retention period, in months')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Session',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=20)),
                ('options', models.JSONField(default=dict)),
                ('summary', models.TextField(blank=True)),
                ('age', models.PositiveSmallIntegerField()),
                ('table_size', models.PositiveSmallIntegerField()),
                ('seating', models.CharField(choices=[('random', 'At random'), ('new-faces', 'New faces: pupils who have not yet sat together'), ('by-hand', 'By hand')], default='random', max_length=12)),
                ('planned_for', models.DateField()),
                ('status', models.CharField(choices=[('assigned', 'Coming up'), ('lobby', 'Lobby open'), ('playing', 'Playing'), ('suspended', 'Suspended'), ('ended', 'Ended')], default='assigned', max_length=12)),
                ('code', models.CharField(blank=True, max_length=12, null=True, unique=True)),
                ('is_locked', models.BooleanField(default=False)),
                ('withdrawn_cards', models.JSONField(default=list)),
                ('slide', models.CharField(blank=True, max_length=40)),
                ('opened_at', models.DateTimeField(null=True)),
                ('started_at', models.DateTimeField(null=True)),
                ('ended_at', models.DateTimeField(null=True)),
                ('note', models.TextField(blank=True)),
                ('is_paper', models.BooleanField(default=False)),
                ('is_simulated', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['planned_for', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='TableSums',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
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
                ('number', models.PositiveSmallIntegerField()),
                ('pupils', models.PositiveSmallIntegerField(null=True)),
                ('result', models.JSONField(default=dict)),
                ('is_paper', models.BooleanField(default=False)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Term',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60, verbose_name='Name')),
                ('first_day', models.DateField(verbose_name='First day')),
                ('last_day', models.DateField(verbose_name='Last day')),
            ],
            options={
                'ordering': ['first_day'],
            },
        ),
        migrations.CreateModel(
            name='ThemeCount',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rounds', models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('is_superuser', models.BooleanField(default=False, help_text='Designates that this user has all permissions without explicitly assigning them.', verbose_name='superuser status')),
                ('email', models.EmailField(max_length=254, unique=True, verbose_name='Email')),
                ('name', models.CharField(max_length=80, verbose_name='Your name')),
                ('language', models.CharField(blank=True, max_length=12)),
                ('is_active', models.BooleanField(default=True)),
                ('is_operator', models.BooleanField(default=False)),
                ('curates_builtin', models.BooleanField(default=False)),
                ('groups', models.ManyToManyField(blank=True, help_text='The groups this user belongs to. A user will get all permissions granted to each of their groups.', related_name='user_set', related_query_name='user', to='auth.group', verbose_name='groups')),
                ('user_permissions', models.ManyToManyField(blank=True, help_text='Specific permissions for this user.', related_name='user_set', related_query_name='user', to='auth.permission', verbose_name='user permissions')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='PlayerSums',
            fields=[
                ('attendance', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='sums', serialize=False, to='classrooms.attendance')),
                ('rounds', models.IntegerField()),
                ('right', models.IntegerField()),
                ('guesses', models.IntegerField()),
                ('right_sq', models.IntegerField()),
                ('guesses_sq', models.IntegerField()),
                ('right_x_guesses', models.IntegerField()),
            ],
        ),
    ]
