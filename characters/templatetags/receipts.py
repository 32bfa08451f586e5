"""The field by which a page's form acts once, however often it is sent."""

import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def form_key() -> SafeString:
    markup = '<input type="hidden" name="_key" value="{}" data-form-key>'
    return format_html(markup, secrets.token_hex(12))
