"""Scripts and styles are compressed. Most pages are not: they mix secrets with what a visitor can choose.

A seat's page and a spectator's are. Their addresses are secret, so no other site can make a browser ask for them;
talk is rationed; and Django pads each answer by a random length.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressStaticFiles(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code != 200 or not request.path.startswith(settings.STATIC_URL):
            return response
        del response["ETag"]  # WhiteNoise would not know the weak one that Django makes of it; the date serves
        return super().process_response(request, response)
