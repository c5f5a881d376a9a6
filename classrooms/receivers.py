"""Connects each signal to its receivers."""

from allauth.mfa.signals import authenticator_added, authenticator_used
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_delete, post_save

from classrooms import signals
from classrooms.lessons.running.actions import voice
from classrooms.lessons.running.runner import with_lesson
from classrooms.libraries import exchange
from classrooms.lti import actions as lti
from classrooms.models import Platform, User
from classrooms.modes import TABLES, WHOLE_CLASS
from classrooms.reports.actions import participants, rollups
from classrooms.safeguarding.actions import escalating
from classrooms.second_factor import actions as second_factor
from classrooms.second_factor.asking_again import note_proof
from classrooms.sessions.roll.actions import drop_double_attendances, sync_open_sessions
from classrooms.sessions.running.actions import dealing
from classrooms.sessions.running.at_tables import AtTables
from classrooms.sessions.running.commands import VERBS
from classrooms.sessions.running.runners import RUNNERS, WRAPPERS
from classrooms.sessions.whole_class import actions as whole_class
from classrooms.sessions.whole_class.runner import WholeClass
from classrooms.staff.actions import accounts
from classrooms.supports import actions as supports
from classrooms.supports.paper import on_printing_cards
from content.exchange.signals import cards_imported_or_exported
from content.signals import playable_changed, printing_cards
from games.signals import question_answered
from games.tables.actions import devices

signals.class_changed.connect(sync_open_sessions)
signals.class_changed.connect(supports.on_class_changed)
signals.pupils_merging.connect(drop_double_attendances)
signals.pupils_merging.connect(supports.on_pupils_merging)
signals.session_ended.connect(rollups.on_session_ended)
signals.session_ended.connect(escalating.on_session_ended)
signals.session_deleting.connect(participants.forget_session)
cards_imported_or_exported.connect(exchange.on_cards_imported_or_exported)
playable_changed.connect(dealing.on_playable_changed)
authenticator_added.connect(second_factor.on_added)
authenticator_used.connect(second_factor.on_used)
user_logged_in.connect(note_proof)
printing_cards.connect(on_printing_cards)
user_logged_out.connect(devices.on_user_logged_out)
post_save.connect(accounts.on_user_saved, User)
post_delete.connect(lti.on_platform_deleted, Platform)
question_answered.connect(voice.on_question_answered)

RUNNERS[TABLES.slug] = AtTables
RUNNERS[WHOLE_CLASS.slug] = WholeClass
VERBS["whole-class"] = whole_class.switch
WRAPPERS.append(with_lesson)
