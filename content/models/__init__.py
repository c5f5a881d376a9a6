from content.models.art import Emotion, Pack, Picture
from content.models.cards import Card, Override, Revision, Situation, Status, Tag, Translation
from content.models.libraries import Category, Collection, Library, Theme

__all__ = [
    "Card",
    "Category",
    "Collection",
    "Emotion",
    "Library",
    "Override",
    "Pack",
    "Picture",
    "Revision",
    "Situation",
    "Status",
    "Tag",
    "Theme",
    "Translation",
]
