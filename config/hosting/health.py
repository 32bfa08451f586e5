"""The route for a monitor or a proxy to poll."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.models import Campaign


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Without Redis play goes on, only with slower pushes, so that is still a 200."""
    try:
        Campaign.objects.exists()
    except Error:
        return JsonResponse({"status": "down", "failing": "database"}, status=503)
    if settings.REDIS_URL:
        from config.hosting.redis import trouble

        if trouble():
            return JsonResponse({"status": "degraded", "failing": "redis"})
    return JsonResponse({"status": "ok"})
