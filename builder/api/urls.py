from django.urls import path
from drf_spectacular.views import SpectacularSwaggerSplitView

from builder.api import battles, campaigns, events, games, lists
from builder.api.schema import Schema

urlpatterns = [
    path("v1/check", lists.Check.as_view()),
    path("v1/finish", lists.Finish.as_view()),
    path("v1/rosters", lists.Rosters.as_view()),
    path("v1/rosters/<slug:roster_id>", lists.OneRoster.as_view()),
    path("v1/games", games.Games.as_view()),
    path("v1/games/<slug:game>", games.OneGame.as_view()),
    path("v1/games/<slug:game>/factions", games.Factions.as_view()),
    path("v1/games/<slug:game>/factions/<slug:faction>", games.OneFaction.as_view()),
    path("v1/games/<slug:game>/factions/<slug:faction>/units", games.Units.as_view()),
    path("v1/games/<slug:game>/scenarios", battles.Scenarios.as_view()),
    path("v1/score", battles.ScorePosition.as_view()),
    path("v1/events", events.Events.as_view()),
    path("v1/events/<slug:event_id>/players", events.Players.as_view()),
    path("v1/events/<slug:event_id>/rounds", events.Rounds.as_view()),
    path("v1/events/<slug:event_id>/rounds/<int:number>/tables/<int:table>", events.OneTable.as_view()),
    path("v1/events/<slug:event_id>/standings", events.Standings.as_view()),
    path("v1/events/<slug:event_id>/adjustments", events.Adjustments.as_view()),
    path("v1/events/<slug:event_id>/cut", events.Knockout.as_view()),
    path("v1/events/<slug:event_id>/warbands", campaigns.Warbands.as_view()),
    path("v1/roster.schema.json", games.RosterSchema.as_view()),
    path("v1/openapi.json", Schema.as_view(), name="openapi"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="openapi"), name="api-docs"),
]
