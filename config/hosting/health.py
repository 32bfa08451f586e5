"""The route for a monitor or a proxy to poll."""

import logging

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.models import Campaign
from config.hosting import storage

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """Whatever play goes on without, such as Redis, still gets a 200."""
    unwritable = storage.trouble()
    if unwritable:
        logger.warning("%s", unwritable)
    if unwritable and connection.vendor == "sqlite":
        return JsonResponse({"status": "down", "failing": "data folder"}, status=503)
    if not _database_works():
        return JsonResponse({"status": "down", "failing": "database"}, status=503)
    if unwritable:
        return JsonResponse({"status": "degraded", "failing": "data folder"})
    if settings.REDIS_URL:
        from config.hosting.redis import trouble

        if trouble():
            return JsonResponse({"status": "degraded", "failing": "redis"})
    return JsonResponse({"status": "ok"})


def _database_works() -> bool:
    try:
        Campaign.objects.exists()
        if connection.vendor == "sqlite":
            return True
        with connection.cursor() as cursor:
            cursor.execute("SHOW transaction_read_only")
            return bool(cursor.fetchone() == ("off",))
    except Error:
        return False
