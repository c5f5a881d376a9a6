from django.urls import path

from content.curation.views import browse, cards, groupings, history, languages, suggestions

CARD = "cards/<int:number>/"

urlpatterns = [
    path("", browse.cards, name="cards"),
    path("cards/many/", browse.many_cards, name="many-cards"),
    path("cards/situations/", browse.situation_options, name="situation-options"),
    path("cards/new/", cards.new_card, name="new-card"),
    path("cards/preview/", cards.preview, name="card-preview"),
    path(CARD, cards.card, name="card"),
    path(f"{CARD}delete/", cards.delete_card, name="card-delete"),
    path(f"{CARD}in/<slug:language>/", cards.translate, name="card-translate"),
    path(f"{CARD}<int:position>/built-in/", history.use_builtin, name="card-use-builtin"),
    path("history/", history.changes, name="card-history"),
    path("history/<int:change_id>/undo/", history.undo, name="card-undo"),
    path("suggestions/", suggestions.queue, name="suggestions"),
    path("suggestions/propose/", suggestions.propose, name="propose"),
    path("suggestions/flag/", suggestions.flag, name="flag"),
    path("suggestions/<int:suggestion_id>/", suggestions.review, name="suggestion"),
    path("collections/", groupings.collections, name="collections"),
    path("collections/new/", groupings.edit_collection, name="new-collection"),
    path("collections/<int:collection_id>/", groupings.collection, name="collection"),
    path(
        "collections/<int:collection_id>/edit/", groupings.edit_collection, name="collection-edit"
    ),
    path("themes/", groupings.themes, name="themes"),
    path("themes/new/", groupings.edit_theme, name="new-theme"),
    path("themes/<int:theme_id>/", groupings.edit_theme, name="theme"),
    path("categories/new/", groupings.edit_category, name="new-category"),
    path("categories/<int:category_id>/", groupings.edit_category, name="category"),
    path("languages/", languages.languages, name="card-languages"),
    path("languages/<slug:language>/remove/", languages.remove_language, name="language-remove"),
]
