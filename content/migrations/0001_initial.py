import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Emotion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('translations', models.JSONField(blank=True, default=dict)),
                ('slug', models.SlugField(unique=True)),
                ('deck', models.CharField(choices=[('circle', 'Circle'), ('cross', 'Cross')], max_length=6)),
                ('name', models.CharField(max_length=40)),
                ('meaning', models.CharField(max_length=200)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Library',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_builtin', models.BooleanField(default=False)),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('is_builtin', True)), fields=('is_builtin',), name='one_builtin')],
            },
        ),
        migrations.CreateModel(
            name='Category',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('translations', models.JSONField(blank=True, default=dict)),
                ('slug', models.SlugField()),
                ('name', models.CharField(max_length=60)),
                ('shipped', models.JSONField(blank=True, default=dict)),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='content.library')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Card',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('min_age', models.PositiveSmallIntegerField(default=8)),
                ('status', models.CharField(choices=[('draft', 'Draft'), ('review', 'In review'), ('published', 'Published'), ('retired', 'Retired')], default='draft', max_length=12)),
                ('was_published', models.BooleanField(default=False)),
                ('shipped', models.JSONField(blank=True, default=dict)),
                ('category', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='content.category')),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='content.library')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Pack',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('translations', models.JSONField(blank=True, default=dict)),
                ('slug', models.SlugField()),
                ('name', models.CharField(max_length=60)),
                ('shipped', models.JSONField(blank=True, default=dict)),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='content.library')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Picture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('translations', models.JSONField(blank=True, default=dict)),
                ('slug', models.SlugField(unique=True)),
                ('description', models.CharField(max_length=300)),
                ('upload', models.FileField(blank=True, upload_to='pictures')),
                ('was_dealt', models.BooleanField(default=False)),
                ('is_retired', models.BooleanField(default=False)),
                ('pack', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pictures', to='content.pack')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(default='en', max_length=12)),
                ('text', models.TextField()),
                ('question', models.TextField()),
                ('tags', models.JSONField(blank=True, default=list)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('author', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to=settings.AUTH_USER_MODEL)),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='content.library')),
            ],
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('created', 'Created the card'), ('worded', 'Changed a situation'), ('translated', 'Changed a translation'), ('restored', 'Went back to another wording'), ('upgraded', 'Revised by an upgrade'), ('details', 'Changed the details'), ('status', 'Changed the status'), ('hidden', 'Changed what is hidden')], max_length=12)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('before', models.JSONField(default=dict)),
                ('after', models.JSONField(default=dict)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='content.card')),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='content.library')),
                ('previous', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.revision')),
                ('revision', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.revision')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Situation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='situations', to='content.card')),
                ('current', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.revision')),
                ('shipped', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.revision')),
            ],
            options={
                'ordering': ['card_id', 'position'],
            },
        ),
        migrations.AddField(
            model_name='revision',
            name='situation',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='content.situation'),
        ),
        migrations.CreateModel(
            name='Override',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('hidden', models.BooleanField(default=False)),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='overrides', to='content.library')),
                ('revision', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='content.revision')),
                ('situation', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='overrides', to='content.situation')),
            ],
        ),
        migrations.CreateModel(
            name='Theme',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('translations', models.JSONField(blank=True, default=dict)),
                ('slug', models.SlugField()),
                ('name', models.CharField(max_length=60)),
                ('shipped', models.JSONField(blank=True, default=dict)),
                ('min_age', models.PositiveSmallIntegerField(default=8)),
                ('needs_adult', models.BooleanField(default=False)),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='content.library')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Suggestion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('proposal', 'Proposed'), ('flag', 'Flagged')], max_length=12)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('language', models.CharField(default='en', max_length=12)),
                ('text', models.TextField(blank=True)),
                ('question', models.TextField(blank=True)),
                ('tags', models.JSONField(blank=True, default=list)),
                ('note', models.TextField(blank=True)),
                ('outcome', models.CharField(choices=[('waiting', 'Waiting for a curator'), ('accepted', 'Accepted'), ('declined', 'Declined'), ('reworded', 'Reworded'), ('hidden', 'Taken out of play'), ('kept', 'Kept as it is')], default='waiting', max_length=12)),
                ('reply', models.TextField(blank=True)),
                ('is_answer_seen', models.BooleanField(default=False)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('decided_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='suggestions', to='content.library')),
                ('revision', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.revision')),
                ('theme', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='content.theme')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='category',
            name='theme',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='categories', to='content.theme'),
        ),
        migrations.AddField(
            model_name='card',
            name='theme',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='cards', to='content.theme'),
        ),
        migrations.CreateModel(
            name='Translation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('language', models.CharField(max_length=12)),
                ('text', models.TextField()),
                ('question', models.TextField()),
                ('is_shipped', models.BooleanField(default=False)),
                ('is_outdated', models.BooleanField(default=False)),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='content.library')),
                ('revision', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='translations', to='content.revision')),
            ],
        ),
        migrations.CreateModel(
            name='Language',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(max_length=12)),
                ('name', models.CharField(max_length=40)),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='languages', to='content.library')),
            ],
            options={
                'ordering': ['pk'],
                'constraints': [models.UniqueConstraint(fields=('library', 'code'), name='unique_language')],
            },
        ),
        migrations.CreateModel(
            name='Collection',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('translations', models.JSONField(blank=True, default=dict)),
                ('slug', models.SlugField()),
                ('name', models.CharField(max_length=60)),
                ('shipped', models.JSONField(blank=True, default=dict)),
                ('note', models.TextField(blank=True)),
                ('shipped_cards', models.JSONField(blank=True, default=list)),
                ('cards', models.ManyToManyField(blank=True, related_name='collections', to='content.card')),
                ('library', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='content.library')),
            ],
            options={
                'ordering': ['pk'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('library', 'slug'), name='unique_collection_slug')],
            },
        ),
        migrations.AddConstraint(
            model_name='pack',
            constraint=models.UniqueConstraint(fields=('library', 'slug'), name='unique_pack_slug'),
        ),
        migrations.AddConstraint(
            model_name='situation',
            constraint=models.UniqueConstraint(fields=('card', 'position'), name='unique_situation_position'),
        ),
        migrations.AddConstraint(
            model_name='override',
            constraint=models.UniqueConstraint(fields=('library', 'situation'), name='unique_override'),
        ),
        migrations.AddConstraint(
            model_name='theme',
            constraint=models.UniqueConstraint(fields=('library', 'slug'), name='unique_theme_slug'),
        ),
        migrations.AddConstraint(
            model_name='category',
            constraint=models.UniqueConstraint(fields=('library', 'slug'), name='unique_category_slug'),
        ),
        migrations.AddConstraint(
            model_name='card',
            constraint=models.UniqueConstraint(fields=('library', 'number'), name='unique_card_number'),
        ),
        migrations.AddConstraint(
            model_name='translation',
            constraint=models.UniqueConstraint(fields=('revision', 'language'), name='unique_translation'),
        ),
    ]
