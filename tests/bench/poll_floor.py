"""The site's routes, and an empty view to measure a poll against."""

from django.http import HttpResponse
from django.urls import include, path

urlpatterns = [path("empty/", lambda _: HttpResponse()), path("", include("clue_site.urls"))]
