from django.urls import path

from games.web.disputes import page, sample

urlpatterns = [
    path("play/<key>/dispute/", page.dispute, name="dispute"),
    path("demo/dispute/", sample.open_sample, name="sample-dispute"),
]
