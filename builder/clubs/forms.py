"""What a club's organisers and members send."""

from django import forms

from builder.common.forms import LenientForm, Number, Text, Texts
from builder.common.versioned import VersionedForm
from rosters.engine import bounds


class NewClubForm(VersionedForm):
    name = forms.CharField(label="Club name", max_length=bounds.NAME)
    own_name = forms.CharField(label="Your name", max_length=bounds.NAME)


class ClubForm(VersionedForm):
    name = forms.CharField(label="Club name", max_length=bounds.NAME)
    description = forms.CharField(
        label="When and where it meets", max_length=bounds.NOTES, required=False, widget=forms.Textarea({"rows": 3})
    )
    is_public = forms.BooleanField(label="Public: anyone with its address sees its events and records", required=False)

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")


class NameForm(LenientForm):
    name = Text()


class ChoiceForm(LenientForm):
    """One of the sender's own things, or else a link to another's."""

    chosen = Text()
    link = Text()

    @property
    def given(self) -> str:
        return str(self.cleaned_data["link"].strip() or self.cleaned_data["chosen"])[:300]


class BrowseForm(LenientForm):
    game = Text()
    faction = Text()
    size = Number()


class ConfirmForm(LenientForm):
    score = Texts()  # As the page showed them.
