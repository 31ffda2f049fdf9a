from typing import Any

from django.http import QueryDict
from drf_spectacular.views import SpectacularJSONAPIView


class Schema(SpectacularJSONAPIView):
    """There is one version and one language. The library would put the `version` that is asked for into a header."""

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        request.GET = QueryDict()
        return super().dispatch(request, *args, **kwargs)
