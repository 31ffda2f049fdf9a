from django.templatetags.static import static
from django.urls import include, path, register_converter
from django.urls.converters import StringConverter
from django.views.generic import RedirectView, TemplateView

from builder.accounts import views as accounts
from builder.admin.site import admin_site
from builder.archive import views as archive
from builder.battles import joining
from builder.battles import views as battles
from builder.card_library import offers
from builder.card_library import views as card_library
from builder.clubs import views as clubs
from builder.collection import views as collection
from builder.common.roster_urls import FROZEN, STARTER
from builder.editor import cards, finishing
from builder.editor import views as editor
from builder.events import views as events
from builder.feedback import views as feedback
from builder.help import views as help_pages
from builder.history import views as history
from builder.home import views as home
from builder.imports import views as imports
from builder.my_rosters import views as my_rosters
from builder.odds import views as odds
from builder.offline import views as offline
from builder.owners import recovery
from builder.owners import views as owners
from builder.pasting import views as pasting
from builder.photos import views as photos
from builder.printing import views as printing
from builder.rulesets import editing, grids, moving, own_rules
from builder.rulesets import views as rulesets
from builder.scenarios import views as scenarios
from builder.serving.health import healthz
from builder.serving.lasting import which_site
from builder.sharing import views as sharing
from builder.tasks import views as tasks
from builder.variants import views as variants

handler400 = "builder.errors.bad_request"
handler404 = "builder.errors.not_found"
handler500 = "builder.errors.server_error"

# A live roster, a frozen copy and a starter have these in common.
linked = [
    path("", sharing.share, name="share"),
    path("qr.svg", sharing.qr, name="qr"),
    path("list.txt", sharing.list_text, name="list-text"),
    path("roster.json", sharing.roster_json, name="roster-json"),
    path("copy/", sharing.copy, name="copy"),
    path("sheet/", printing.sheet, name="sheet"),
    path("cards/", printing.cards, name="cards"),
    path("sheet.pdf", printing.file, {"name": "sheet.pdf"}, name="sheet-pdf"),
    path("cards.pdf", printing.file, {"name": "cards.pdf"}, name="cards-pdf"),
    path("battles/", joining.start, name="battles"),
    path("deck.zip", printing.file, {"name": "deck.zip"}, name="deck"),
    path("picture.png", sharing.picture, name="picture"),
]


class TableForm(StringConverter):
    regex = "csv|xlsx"


register_converter(TableForm, "table")

live = [
    path("edit/", editor.edit, name="edit"),
    path("edit/pick/<slug:unit_id>/<slug:slot_id>/", editor.pick, name="pick"),
    path("edit/history/", history.history, name="history"),
    path("edit/history/<slug:number>/", history.version, name="version"),
    path("edit/photo/<slug:unit_id>/", photos.take, name="take-photo"),
    path("edit/photo/<slug:unit_id>/remove/", photos.remove, name="remove-photo"),
    path("edit/card/", cards.card, name="card"),
    path("edit/cards/", offers.of_roster, name="roster-cards"),
    path("edit/cards/keep/", offers.from_roster, name="keep-cards"),
    path("edit/rules/", moving.rules, name="roster-rules"),
    path("edit/shopping/", collection.shopping, name="shopping"),
    path("edit/finish/", finishing.finishing, name="finish"),
    path("edit/links/", owners.links, name="links"),
    path("edit/links/void-recovery/", owners.void_recovery_link, name="void-recovery-link"),
    path("edit/variants/", variants.variants, name="variants"),
    path("edit/variants/leave/", variants.leave_family, name="leave-family"),
    path("edit/duplicate/", my_rosters.duplicate, name="duplicate"),
    path("edit/folder/", my_rosters.folder, name="folder"),
    path("edit/delete/", owners.delete, name="delete"),
    path("edit/undelete/", owners.undelete, name="undelete"),
    path("list.md", sharing.list_markdown, name="list-markdown"),
    path("freeze/", sharing.freeze, name="freeze"),
    path("play/", battles.play, name="play"),
]

ruleset = [
    path("", rulesets.share, name="ruleset"),
    path("rules.yaml", rulesets.file, name="ruleset-file"),
    path("copy/", rulesets.copy, name="copy-ruleset"),
    path("edit/", editing.edit, name="edit-ruleset"),
    path("edit/delete/", editing.delete, name="delete-ruleset"),
    path("edit/take-back/", editing.take_back, name="take-back-rule"),
    path("edit/versions/<int:number>/restore/", editing.restore, name="restore-ruleset"),
    path("edit/text/", editing.as_yaml, name="ruleset-text"),
    path("edit/grids/", grids.grids, name="ruleset-grids"),
    path("edit/units/", own_rules.overview, name="own-rules"),
    path("edit/units/<path:entry_id>", own_rules.unit, name="own-unit"),
    path("edit/list/<slug:faction>/", editing.entries, name="ruleset-entries"),
    path("edit/entry/<path:entry_id>", editing.entry, name="ruleset-entry"),
]

battle = [
    path("", battles.table, name="battle"),
    path("marks/", battles.marks, name="battle-marks"),
    path("report/", battles.report, name="battle-report"),
    path("setup/", joining.setup, name="battle-setup"),
    path("setup/side/", joining.seat, name="seat-side"),
    path("setup/scenario/", joining.choose_scenario, name="choose-scenario"),
    path("setup/roll/", joining.roll_scenario, name="roll-scenario"),
    path("setup/since/<int:number>/", joining.setup_news, name="battle-setup-news"),
    path("qr.svg", joining.qr, name="battle-qr"),
    path("delete/", joining.delete, name="delete-battle"),
    path("join/", joining.join, name="join-battle"),
    path("watch/", joining.watch, name="watch-battle"),
]

cards_of_a_game = [
    path("", card_library.library_page, name="card-library"),
    path("card/", card_library.card, name="library-card"),
    path("card/remove/", card_library.remove, name="remove-card"),
    path("photo/", card_library.photo, name="card-photo"),
    path("share/", card_library.share, name="share-cards"),
    path("stop-sharing/", card_library.stop_sharing, name="stop-sharing-cards"),
    path("history/<slug:step>/take-back/", card_library.take_back, name="take-back-cards"),
    path("history/", card_library.history, name="card-history"),
    path("cards.<table:form>", card_library.as_table, name="cards-table"),
    path("import/", offers.from_rows, name="import-cards"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("r/<slug:roster_id>/", include(live + linked)),
    path("f/<slug:roster_id>/", include((linked, FROZEN)), {"kind": FROZEN}),
    path("s/<slug:roster_id>/", include((linked, STARTER)), {"kind": STARTER}),
    path("f/<slug:roster_id>/delete/", owners.delete_frozen, name="delete-frozen"),
    path("e/<slug:event_id>/", include("builder.events.urls")),
    path("e/<slug:event_id>/", include("builder.campaigns.urls")),
    path("b/<slug:battle_id>/", include(battle)),
    path("games/<slug:game>/scenarios/", scenarios.index, name="scenarios"),
    path("games/<slug:game>/scenarios.pdf", scenarios.cards, name="scenario-cards"),
    path("games/<slug:game>/templates.pdf", scenarios.templates, name="templates"),
    path("games/<slug:game>/scenarios/<slug:scenario_id>/", scenarios.scenario, name="scenario"),
    path("h/<slug:ruleset_id>/", include(ruleset)),
    path("rulesets/", rulesets.index, name="rulesets"),
    path("rulesets/own-game/", rulesets.own_game, name="own-game"),
    path("rulesets/upload/", rulesets.upload, name="upload-ruleset"),
    path("rulesets/<slug:game>.yaml", rulesets.game_text, name="game-text"),
    path("cards/", card_library.index, name="my-cards"),
    path("cards/<slug:game>/", include(cards_of_a_game)),
    path("c/<slug:set_id>/", offers.shared, name="card-set"),
    path("collection/", collection.index, name="collection"),
    path("collection/<slug:game>/<slug:faction>/", collection.of_faction, name="owned"),
    path("collection/<slug:game>/<slug:faction>/list/", collection.from_list, name="owned-from-list"),
    path("collection/<slug:game>/<slug:faction>/roster/", collection.from_roster, name="owned-from-roster"),
    path("new/<slug:game>/<slug:faction>/", home.new, name="new"),
    path("photos/<slug:photo_id>.jpg", photos.photo, name="photo"),
    path("paste/", pasting.paste, name="paste"),
    path("paste/<slug:import_id>/", pasting.review_paste, name="paste-review"),
    path("rosters/", my_rosters.my_rosters, name="my-rosters"),
    path("rosters/all.zip", archive.download_all, name="download-all"),
    path("rosters/download/<int:number>/", archive.parts, name="download-parts"),
    path("rosters/import/", archive.import_all, name="import-all"),
    path("events/", events.index, name="events"),
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/<slug:club_id>/", include("builder.clubs.urls")),
    path("matchup/", odds.matchup_page, name="matchup"),
    path("account/sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("account/sign-up/", accounts.SignUp.as_view(), name="sign-up"),
    path("account/sign-out/", accounts.sign_out, name="sign-out"),
    path("account/bring-along/", accounts.bring_along, name="bring-along"),
    path("account/new-password/", accounts.new_password, name="new-password"),
    path("account/recovery-code/", recovery.code, name="recovery-code"),
    path("recover/", recovery.recover, name="recover"),
    path("links/<slug:kind>/<slug:thing_id>/replace/", owners.replace_link, name="replace-link"),
    path("links/<slug:kind>/<slug:thing_id>/leave/", owners.leave, name="leave"),
    path("imports/<slug:import_id>/", imports.one, name="import"),
    path("imports/<slug:import_id>/undo/", imports.undo, name="undo-import"),
    path("account/password/", accounts.ChangePassword.as_view(), name="change-password"),
    path("account/delete/", accounts.delete_account, name="delete-account"),
    path("api/", include("builder.api.urls")),
    path("work/<slug:job_id>/", tasks.progress, name="job"),
    path("work/<slug:job_id>/file/", tasks.file, name="job-file"),
    path("healthz", healthz),
    path("which-site", which_site),
    path("admin/", admin_site.urls),
    # A service worker reaches only what is below its own address, so it cannot live under /static/.
    path("offline.js", TemplateView.as_view(template_name="offline.js", content_type="text/javascript")),
    path("offline/", offline.no_signal, name="offline"),
    path("offline/pages.json", offline.pages_to_keep),
    path("help/", help_pages.page, name="help"),
    path("help/<slug:topic>/", help_pages.page, name="help-topic"),
    path("feedback/mistake/<slug:game>/<path:entry_id>", feedback.mistake, name="report-mistake"),
    path("feedback/page/", feedback.abuse, name="report-page"),
    path("favicon.ico", RedirectView.as_view(url=static("icons/icon.svg"))),
    path("", include("builder.reference.urls")),
]
