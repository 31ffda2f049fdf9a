"""What visitors tell the operator."""

from django.db import models
from django.utils import timezone


class Feedback(models.Model):
    """It has no sender, so it needs no account and outlives none."""

    class Kind(models.TextChoices):
        MISTAKE = "mistake", "A mistake in a game’s data"
        ABUSE = "abuse", "A page that should be removed"

    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.TextField()
    page = models.TextField()  # Its address on this site.
    data_version = models.CharField(max_length=100, blank=True)
    words = models.TextField()
    created = models.DateTimeField(default=timezone.now)
    is_done = models.BooleanField("dealt with", default=False)

    class Meta:
        verbose_name = "report"

    def __str__(self) -> str:
        return self.subject
