"""Whose content it is, and how it is grouped."""

from django.conf import settings
from django.db import models

from content.lib.languages import current_language
from content.lib.own_language import codes_of, own_phrase


class Translated(models.Model):
    """Short labels that carry their own translations: {language: {field: text}}."""

    translations = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True

    def local(self, field: str, language: str | None = None) -> str:
        language, original = language or current_language(), getattr(self, field)
        stored = (self.translations.get(code, {}).get(field) for code in codes_of(language))
        return str(own_phrase(language, original) or next(filter(None, stored), original))


class Library(models.Model):
    """The built-in deck, or one school's own content."""

    is_builtin = models.BooleanField(default=False)
    version = models.PositiveBigIntegerField(default=0, editable=False)  # rises when it is locked

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_builtin"], condition=models.Q(is_builtin=True), name="one_builtin"
            )
        ]

    def __str__(self) -> str:
        return "built-in library" if self.is_builtin else f"library {self.pk}"

    @classmethod
    def builtin(cls) -> "Library":
        return cls.objects.get(is_builtin=True)

    def sees(self, field: str = "library") -> models.Q:
        """A filter for rows of this library or the built-in one."""
        return models.Q(**{field: self}) | models.Q(**{f"{field}__is_builtin": True})


class Language(models.Model):
    """A language that curators have added. Its `Phrasebook` has any words for the interface."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="languages")
    code = models.CharField(max_length=12)
    name = models.CharField(max_length=40)  # as its own readers write it

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["library", "code"], name="unique_language")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def offered(cls, library_id: int | None) -> dict[str, str]:
        """Names by code: the interface's languages, then those added for this library's cards."""
        seen = models.Q(library_id=library_id or 0) | models.Q(library__is_builtin=True)
        return dict([*settings.LANGUAGES, *cls.objects.filter(seen).values_list("code", "name")])


class Grouping(Translated):
    library = models.ForeignKey(Library, models.CASCADE)
    slug = models.SlugField()
    name = models.CharField(max_length=60)
    shipped = models.JSONField(default=dict, blank=True)  # as the deck's files last gave it

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["library", "slug"], name="unique_%(class)s_slug")
        ]

    def __str__(self) -> str:
        return self.local("name")


class Theme(Grouping):
    min_age = models.PositiveSmallIntegerField(default=8)
    needs_adult = models.BooleanField(default=False)


class Category(Grouping):
    theme = models.ForeignKey(Theme, models.CASCADE, related_name="categories")


class Collection(Grouping):
    """A named set of cards across themes, assigned like a theme."""

    note = models.TextField(blank=True)
    cards = models.ManyToManyField("content.Card", related_name="collections", blank=True)
    shipped_cards = models.JSONField(default=list, blank=True)  # by number
