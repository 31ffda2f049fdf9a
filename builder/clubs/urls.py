"""A club's routes, under /clubs/<id>/."""

from django.urls import include, path

from builder.clubs import lists, members, players, settings, views

one_member = [
    path("promote/", members.set_organiser, {"is_organiser": True}, name="promote-member"),
    path("demote/", members.set_organiser, {"is_organiser": False}, name="demote-member"),
    path("remove/", members.remove, {"bars": True}, name="remove-member"),
    path("free/", members.remove, {"bars": False}, name="free-name"),
]

urlpatterns = [
    path("", views.home, name="club"),
    path("join/", views.join, name="join-club"),
    path("calendar.ics", views.feed, name="club-calendar"),
    path("events/add/", settings.add_event, name="add-club-event"),
    path("events/<slug:event_id>/enter/", views.enter_event, name="enter-club-event"),
    path("events/<slug:event_id>/remove/", settings.remove_event, name="remove-club-event"),
    path("battles/<slug:battle_id>/confirm/", views.confirm_battle, name="confirm-battle"),
    path("players/", players.players, name="club-players"),
    path("players/<slug:player_id>/", players.record, name="club-record"),
    path("lists/", lists.page, name="club-lists"),
    path("lists/show/", lists.show_list, name="show-to-club"),
    path("lists/<int:list_id>/hide/", lists.hide_list, name="hide-from-club"),
    path("members/", members.page, name="club-members"),
    path("members/rename/", members.rename, name="rename-member"),
    path("members/<int:member_id>/", include(one_member)),
    path("settings/", settings.page, name="club-settings"),
    path("settings/offer/", settings.offer, name="offer-to-club"),
    path("settings/withdraw/", settings.withdraw_offer, name="withdraw-offer"),
    path("delete/", settings.delete, name="delete-club"),
]
