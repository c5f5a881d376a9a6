from content.models.art import Emotion, Pack, Picture
from content.models.cards import Card, Override, Revision, Situation, Status, Tag, Translation
from content.models.curation import Change, Suggestion
from content.models.lessons import (
    Band,
    Competency,
    Lesson,
    LessonChange,
    LessonOverride,
    LessonRevision,
    Statement,
    Unit,
)
from content.models.libraries import Category, Collection, Language, Library, Theme
from content.models.phrases import Phrasebook
from content.models.steps import StepKind, Voice
