from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.lib.languages import current_language
from content.lib.pdf import Paper
from content.models import Category, Collection, Language, Library, Tag, Theme
from content.selection import PlayableCard, Selection, playable_cards

MAX_PUPILS = 60

# By the field of a Selection that each fills.
SOURCES: dict[str, tuple[Any, Any]] = {
    "themes": (Theme, _("Themes")),
    "collections": (Collection, _("Collections")),
    "categories": (Category, _("Categories")),
}


class PrintForm(forms.Form):
    source = forms.ChoiceField(
        label=_("Cards"),
        error_messages={"invalid_choice": _("That choice is no longer on the list. Choose again.")},
    )
    language = forms.ChoiceField(
        label=_("Language"),
        initial=current_language,
        help_text=_("A situation with no translation is printed as it was written."),
    )
    paper = forms.ChoiceField(label=_("Paper"), choices=Paper.choices)
    cards_only = forms.BooleanField(
        label=_("Only the situation cards: we have the other pieces"), required=False
    )
    excluded_tags = forms.MultipleChoiceField(
        label=_("Leave out situations about"),
        choices=Tag.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Any that your pupils are to avoid are ticked already."),
    )

    def __init__(self, *args: Any, library: Library, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.library = library
        self.cards: list[PlayableCard] = []
        self.sources: dict[str, Theme | Category | Collection] = {}
        groups = []
        for kind, (model, label) in SOURCES.items():
            rows = {f"{kind}-{row.pk}": row for row in model.objects.filter(library.sees())}
            self.sources |= rows
            groups.append((label, [(key, str(row)) for key, row in rows.items()]))
        self.fields["source"].choices = groups  # type: ignore[attr-defined]
        self.fields["language"].choices = Language.offered(library.pk)  # type: ignore[attr-defined]

    @property
    def chosen(self) -> Theme | Category | Collection:
        return self.sources[self.cleaned_data["source"]]

    def clean(self) -> None:
        if self.errors:
            return
        kind = self.cleaned_data["source"].partition("-")[0]
        selection = Selection.from_options(self.cleaned_data | {kind: [self.chosen.pk]})
        self.cards = playable_cards(self.library, selection)
        if not self.cards:
            message = gettext(
                "These choices leave no published card in %(name)s. Choose other cards, "
                "or leave out less."
            )
            self.add_error("source", message % {"name": self.chosen})


class NumberCardsForm(forms.Form):
    prefix = "cards"

    pupils = forms.IntegerField(label=_("Pupils"), min_value=1, max_value=MAX_PUPILS, initial=30)
    paper = forms.ChoiceField(label=_("Paper"), choices=Paper.choices)
