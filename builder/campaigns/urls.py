"""A campaign's routes, under /e/<id>/."""

from django.urls import include, path

from builder.campaigns import after, ledger, overview, warband, warband_actions

one_warband = [
    path("", warband.page, name="warband"),
    path("found/", warband_actions.found, name="found-warband"),
    path("editor/", warband_actions.edit, name="edit-warband"),
    path("bench/", warband_actions.bench, name="bench"),
    path("sell/", warband_actions.sell, name="sell-gear"),
    path("advance/", warband_actions.advance, name="take-advance"),
    path("give/", warband_actions.give, name="give"),
    path("ledger/", ledger.page, name="ledger"),
    path("ledger.<table:form>", ledger.page, name="ledger-table"),
    path("after/<int:table_id>/", after.page, name="after-battle"),
    path("after/<int:table_id>/take-back/", warband_actions.unsettle, name="unsettle"),
    path("challenges/", warband_actions.challenge, name="challenge"),
    path("challenges/<int:challenge_id>/accept/", warband_actions.accept, name="accept-challenge"),
    path("challenges/<int:challenge_id>/decline/", warband_actions.decline, name="decline-challenge"),
    path("tables/<int:table_id>/call-off/", warband_actions.call_off, name="call-off"),
]

urlpatterns = [
    path("campaign/", overview.page, name="campaign"),
    path("campaign/posts/<int:post_id>/remove/", overview.remove_post, name="remove-post"),
    path("warbands/<int:number>/", include(one_warband)),
    path("desk/campaign-rules/", overview.save_rules, name="save-campaign-rules"),
    path("desk/territories/", overview.add_territory, name="add-territory"),
    path("desk/territories/move/", overview.move_territory, name="move-territory"),
]
