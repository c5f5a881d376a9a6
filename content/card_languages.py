from django.conf import settings

from content.models import Language, Library


def card_languages(library: Library) -> dict[str, str]:
    added = Language.objects.filter(library.sees()).values_list("code", "name")
    return dict([*settings.LANGUAGES, *added])
