"""A campaign's routes, under /e/<id>/."""

from django.urls import include, path

from builder.campaigns import after, overview, warband

one_warband = [
    path("", warband.page, name="warband"),
    path("found/", warband.found, name="found-warband"),
    path("editor/", warband.edit, name="edit-warband"),
    path("bench/", warband.bench, name="bench"),
    path("sell/", warband.sell, name="sell-gear"),
    path("advance/", warband.advance, name="take-advance"),
    path("give/", warband.give, name="give"),
    path("ledger/", warband.ledger, name="ledger"),
    path("ledger.<table:form>", warband.ledger, name="ledger-table"),
    path("after/<int:table_id>/", after.page, name="after-battle"),
    path("after/<int:table_id>/take-back/", warband.unsettle, name="unsettle"),
    path("challenges/", warband.challenge, name="challenge"),
    path("challenges/<int:challenge_id>/accept/", warband.accept, name="accept-challenge"),
    path("challenges/<int:challenge_id>/decline/", warband.decline, name="decline-challenge"),
    path("tables/<int:table_id>/call-off/", warband.call_off, name="call-off"),
]

urlpatterns = [
    path("campaign/", overview.page, name="campaign"),
    path("campaign/posts/<int:post_id>/remove/", overview.remove_post, name="remove-post"),
    path("warbands/<int:number>/", include(one_warband)),
    path("desk/campaign-rules/", overview.save_rules, name="save-campaign-rules"),
    path("desk/territories/", overview.add_territory, name="add-territory"),
    path("desk/territories/move/", overview.move_territory, name="move-territory"),
]
