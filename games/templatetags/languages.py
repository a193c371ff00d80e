from django import template

from games.words import languages

register = template.Library()
register.simple_tag(languages, name="our_languages")
