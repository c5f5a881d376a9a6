from content.models.art import Emotion, Pack, Picture
from content.models.cards import Card, Override, Revision, Situation, Status, Tag, Translation
from content.models.curation import Change, Suggestion
from content.models.libraries import Category, Collection, Language, Library, Theme

__all__ = [
    "Card",
    "Category",
    "Change",
    "Collection",
    "Emotion",
    "Language",
    "Library",
    "Override",
    "Pack",
    "Picture",
    "Revision",
    "Situation",
    "Status",
    "Suggestion",
    "Tag",
    "Theme",
    "Translation",
]
