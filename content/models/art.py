"""Emotions and pictures."""

from django.db import models

from content.models.libraries import Grouping, Translated


class Emotion(Translated):
    class Deck(models.TextChoices):
        CIRCLE = "circle"
        CROSS = "cross"

    slug = models.SlugField(unique=True)
    deck = models.CharField(max_length=6, choices=Deck)
    name = models.CharField(max_length=40)
    meaning = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.local("name")


class Pack(Grouping):
    """A set of pictures for Felix."""


class Picture(Translated):
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="pictures")
    slug = models.SlugField()
    description = models.CharField(max_length=300)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["pack", "slug"], name="unique_picture_slug")]

    def __str__(self) -> str:
        return self.slug
