"""Who things belong to."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Owner(models.Model):
    """A browser, known by the digest of its cookie, or an account."""

    digest = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001 - accounts have none
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    recovery_digest = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001 - most have no code
    # For a browser that gave the recovery code of an owner with no account.
    acts_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="other_browsers")
    seen = models.DateField(default=timezone.localdate)  # When its cookie was last renewed.
    has_collection = models.BooleanField(default=False)  # Spares every tap of the others a query.

    def __str__(self) -> str:
        return f"Owner {self.pk}"
