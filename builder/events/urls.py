"""An event's routes, under /e/<id>/."""

from django.urls import include, path

from builder.events import desk, desk_player, exports, player, round_actions, running, settings, standings, views
from rosters.events import rounds

own_page = [
    path("", player.page, name="event-player"),
    path("withdraw/", player.withdraw, name="withdraw"),
    path("come-back/", player.come_back, name="come-back"),
    path("tables/<int:table_id>/battle/", player.open_battle, name="open-battle"),
    path("tables/<int:table_id>/report/", player.report, name="report-result"),
]

one_player = [
    path("", desk_player.page, name="desk-player"),
    path("rename/", desk_player.rename, name="rename-player"),
    path("remove/", desk_player.remove, name="remove-player"),
    path("check-in/", desk_player.set_checked_in, {"is_here": True}, name="check-in"),
    path("check-out/", desk_player.set_checked_in, {"is_here": False}, name="check-out"),
    path("drop/", desk_player.drop, name="drop-player"),
    path("admit/", desk_player.admit, name="admit-player"),
    path("tell-apart/", desk_player.tell_apart, name="tell-apart"),
    path("merge/", desk_player.merge, name="merge-player"),
    path("lists/<int:list_id>/accept/", desk_player.decide_list, {"accepts": True}, name="accept-list"),
    path("lists/<int:list_id>/decline/", desk_player.decide_list, {"accepts": False}, name="decline-list"),
    path("lists/<int:list_id>/use/", desk_player.use_earlier_list, name="use-earlier-list"),
    path("claims/<int:claim_id>/accept/", desk_player.decide_claim, {"accepts": True}, name="accept-claim"),
    path("claims/<int:claim_id>/decline/", desk_player.decide_claim, {"accepts": False}, name="decline-claim"),
    path("adjustments/", desk_player.adjust, name="adjust"),
    path("adjustments/<int:adjustment_id>/take-back/", desk_player.take_back_adjustment, name="take-back-adjustment"),
]

one_round = [
    path("print/", running.printed, name="print-round"),
    path("plan/", round_actions.plan, name="plan-round"),
    path("unplan/", round_actions.unplan, name="unplan-round"),
    path("pair/", round_actions.pair, name="pair-round"),
    path("cut/", round_actions.set_cut, name="set-cut"),
    path("take-back/", round_actions.take_back, name="take-back-round"),
    path("start/", round_actions.set_clock, {"change": rounds.start_clock}, name="start-clock"),
    path("pause/", round_actions.set_clock, {"change": rounds.pause_clock}, name="pause-clock"),
    path("reset/", round_actions.set_clock, {"change": rounds.reset_clock}, name="reset-clock"),
    path("swap/", round_actions.swap, name="swap-players"),
    path("seat/", round_actions.seat, name="seat-player"),
    path("unseat/", round_actions.unseat, name="unseat-player"),
    path("tables/<int:table_id>/take/", round_actions.take_scores, name="take-scores"),
]

urlpatterns = [
    path("", views.public, name="event"),
    path("sign-up/", views.public, {"list_may_follow": True}, name="sign-up-without-list"),
    path("qr.svg", views.qr, name="event-qr"),
    path("standings/", standings.standings, name="standings"),
    path("standings.<table:form>", exports.standings_table, name="standings-table"),
    path("results.<table:form>", exports.results_table, name="results-table"),
    path("projector/", standings.ranked, {"page": standings.ProjectorPage}, name="projector"),
    path("bracket/", standings.ranked, {"page": standings.BracketPage}, name="bracket"),
    path("enter/", player.by_private_link, name="enter-as-player"),
    path("player/<slug:player_key>/", player.by_private_link),
    path("players/<int:number>/", include(own_page)),
    path("desk/", desk.desk, name="desk"),
    path("desk/links/", desk.private_links, name="private-links"),
    path("desk/names/", desk.add_names, name="add-names"),
    path("desk/show-lists/", desk.set_lists_shown, {"are_shown": True}, name="show-lists"),
    path("desk/hide-lists/", desk.set_lists_shown, {"are_shown": False}, name="hide-lists"),
    path("desk/newer-rules/", desk.take_newer_rules, name="take-newer-rules"),
    path("desk/judge/", desk.judge_the_rest, name="judge-lists"),
    path("desk/players/<int:number>/", include(one_player)),
    path("desk/rounds/", running.page, name="rounds"),
    path("desk/rounds/<int:number>/", include(one_round)),
    path("desk/log/", running.changes, name="event-log"),
    path("desk/settings/", settings.page, name="event-settings"),
    path("desk/settings/facts/", settings.save_facts, name="save-event"),
    path("desk/settings/scheme/", settings.save_scheme, name="save-scheme"),
    path("desk/close/", settings.set_closed, {"is_closed": True}, name="close-event"),
    path("desk/open/", settings.set_closed, {"is_closed": False}, name="open-event"),
    path("desk/delete/", settings.delete, name="delete-event"),
    path("desk/entries.<table:form>", exports.entries_table, name="event-table"),
    path("desk/sheets.pdf", exports.entries_pdf, name="event-pdf"),
]
