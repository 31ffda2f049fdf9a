from django.urls import path

from builder.reference import views

urlpatterns = [
    path("search/", views.search, name="search"),
    path("games/", views.games, name="games"),
    path("games/<slug:game>/", views.game, name="game"),
    path("games/<slug:game>/aid/", views.game, {"page": views.AidPage}, name="aid"),
    path("games/<slug:game>/rulings/", views.game, {"page": views.RulingsPage}, name="rulings"),
    path("games/<slug:game>/core/", views.game, {"page": views.CorePage}, name="core-rules"),
    path("games/<slug:game>/factions/<slug:faction>/", views.faction, name="faction"),
    path("games/<slug:game>/rules.json", views.rules_index, name="rules-index"),
    path("games/<slug:game>/rules/", views.rules, name="rules"),
    path("games/<slug:game>/rules/<path:entry_id>", views.rule, name="rule"),
]
