from django.db import models

from content.models.libraries import Library


class Phrasebook(models.Model):
    """The emotions and a pupil's buttons and lines, in a language that curators have added.

    It outlives its `Language`, as the cards' translations do.
    """

    library = models.ForeignKey(Library, models.CASCADE, related_name="phrasebooks")
    language = models.CharField(max_length=12)
    phrases = models.JSONField(default=dict, blank=True)  # {English: translation}

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["library", "language"], name="unique_phrasebook")
        ]

    def __str__(self) -> str:
        return f"phrasebook {self.language}"

    @classmethod
    def in_force(cls, library_id: int | None, language: str) -> dict[str, str]:
        """The library's own phrases, over those of the built-in library."""
        seen = models.Q(library_id=library_id or 0) | models.Q(library__is_builtin=True)
        books = cls.objects.filter(seen, language=language).order_by("-library__is_builtin")
        return {english: text for book in books for english, text in book.phrases.items()}
