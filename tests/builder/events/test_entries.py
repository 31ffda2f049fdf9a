import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from rosters.models import Event, EventEntry, FrozenCopy
from tests.builder.events.day import LEGAL, Day, row
from tests.forms import accept
from tests.helpers import LEGION, text_of


def test_the_api_asks_when_names_meet(day):
    other = LEGION + "Sergeant: Bolt Rifle"
    answers = [
        day.ask("post", "players", name="a", **sent)
        for sent in ({"list": LEGAL}, {"list": other}, {"list": other, "replace": True})
    ]
    assert [answer.status_code for answer in answers] == [200, 409, 200]
    assert EventEntry.objects.count() == 4 and row("A").lists.count() == 2


def test_five_players_stay_five_rows(alice):
    day, tablet, laptop = Day(alice, ""), Client(), Client()

    def hand_in(client, name, text=LEGAL):
        asked = client.post(day.url, {"player": name, "list": text})
        return lambda same: client.post(day.url, dict(asked.context["carried"]) | {"same": same}, follow=True)

    for name in ("Sam", "Katherine", "Bo", "Cy"):
        hand_in(tablet, name)
    hand_in(tablet, "Sam")("new")
    hand_in(tablet, "kathrine", LEGION + "Sergeant: Flamethrower")(row("Katherine").pk)
    waiting = hand_in(laptop, "Bo", LEGION + "Sergeant: Plasma Shotgun")(row("Bo").pk)
    assert (
        "waits for the organiser" in text_of(waiting) and row("Bo").get_absolute_url().encode() not in waiting.content
    )
    day.press(f"players/{row('Bo').pk}/lists/{row('Bo').lists.waiting().get().pk}/accept/")
    assert row("Bo").get_absolute_url().encode() in laptop.get(day.url).content
    assert "the same player as Cy (Legion of Mankind, 16 / 120 UC)?" in day.add(
        lists=f"Player: cy\n{LEGION}Sergeant: Bolt Rifle"
    )
    second_link = row("cy").secret_link()
    day.press(f"players/{row('cy').pk}/merge/", into=row("Cy").pk)
    rows = csv.DictReader(io.StringIO(alice.get(f"{day.desk}entries.csv").content.decode("utf-8-sig")))
    assert {one["Player"]: one["Total"] for one in rows} == {
        "Sam": "16",
        "Katherine": "3",
        "Bo": "2",
        "Cy": "0",
        "Sam (2)": "16",
    }
    assert "Other lists (1)" in text_of(Client().post(second_link, follow=True))


def test_once_lists_were_shown_or_are_overdue_a_new_one_waits(day):
    day.edit(deadline="2020-01-01T12:00")
    assert "The deadline has passed." in text_of(day.as_player(row("A"), list=LEGION + "Sergeant"))
    day.edit(deadline="")
    for verb in ("show", "hide"):
        day.press(f"{verb}-lists/")
    page = text_of(day.as_player(row("B"), list=LEGION + "Sergeant"))
    assert "waits for the organiser. The lists have already been shown." in page and "is legal: 16 / 120" in page


def test_a_changed_limit_judges_the_lists_again_and_an_illegal_one_is_not_green(day, stranger):
    day.edit(limit=15, place="The hall", starts="2027-01-09T10:00")
    page = stranger.post(row("A").secret_link(), follow=True)
    assert "It is illegal : 16 / 15" in text_of(page) and b"success" not in page.content
    assert b'<time datetime="2027-01-09T10:00:00+00:00">' in stranger.get(day.url).content


def test_closing_a_new_secret_link_and_deleting(day, stranger):
    receipt = stranger.post(day.url, {"player": "Eve", "list": LEGAL}, follow=True).context["entry"].lists.get().copy
    day.pair()
    day.press("close/", anyway="on")
    assert "closed" in day.ask("put", "rounds/1/tables/1", scores=[1, 0]).json()["error"]
    assert "closed" in text_of(Client().post(day.url, {"player": "Zed", "list": LEGAL}))
    stranger.post(f"{day.desk}?key={day.key}")
    day.client.post(f"/links/event/{Event.objects.get().pk}/replace/")
    assert stranger.get(day.desk).status_code == day.ask("post", "rounds").status_code == 404
    day.press("delete/")
    assert not Event.objects.exists() and list(FrozenCopy.objects.all()) == [receipt]


def test_download_everything_carries_the_rounds_to_another_owner(alice, stranger):
    day = Day(alice, "ABCDE")
    day.edit(limit=60, place="The hall")
    day.play([50, 0], [0, 0])
    day.pair()
    archive = alice.get("/rosters/all.zip").content
    for _ in range(2):
        accept(stranger.post("/rosters/import/", {"file": SimpleUploadedFile("all.zip", archive)}))
    copy = Event.objects.exclude(origin="").get()
    for file in ("results.csv", "standings.csv"):
        assert stranger.get(f"/e/{copy.pk}/{file}").content == stranger.get(day.url + file).content
    assert copy.place == "The hall" and [entry.lists.count() for entry in copy.entries.all()] == [2] * 5


def test_judging_that_was_cut_short_shows_and_can_be_finished(day):
    Event.objects.update(limit=10)
    assert "Lists not yet checked against the new limit or rules: 4." in text_of(day.client.get(day.desk))
    page = day.press("judge/")
    assert "not yet checked" not in page and "4 lists, 0 legal" in page


def test_a_closed_event_takes_nothing_at_the_desk(day):
    day.press("close/")
    answers = [day.press("names/", names="E"), day.press("", lists=LEGAL)]
    answers.append(day.press(f"players/{row('A').pk}/", list=LEGAL + "\nScout"))
    assert all("closed" in answer for answer in answers)
    assert EventEntry.objects.count() == FrozenCopy.objects.count() == 4


def test_after_a_change_of_limit_a_merge_still_keeps_the_newer_list(day):
    day.as_player(row("A"), list=LEGION + "Sergeant: Flamethrower")
    day.edit(limit=60)
    assert "3 / 60 UC · Legion of Mankind" in day.press(f"players/{row('D').pk}/merge/", into=row("A").pk)
