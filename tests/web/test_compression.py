import gzip

GZIP = {"Accept-Encoding": "gzip"}


def test_static_files_are_compressed_and_can_be_kept_but_pages_are_not(client, db):
    path = "/static/games/live.js"
    packed = client.get(path, headers=GZIP)
    assert gzip.decompress(packed.getvalue()) == client.get(path).getvalue()
    assert client.get(path, headers=GZIP | {"If-Modified-Since": packed["Last-Modified"]}).status_code == 304
    assert "Content-Encoding" not in client.get("/how-to-play/", headers=GZIP)
