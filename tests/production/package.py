"""Install the project as a host would, and play a turn with `clue serve`, outside the checkout.

    python -m tests.production.package wheel|git FOLDER

It makes a virtual environment in FOLDER, which needs a package index, so pytest does not collect it.
`git` installs the last commit.
"""

import argparse
import re
import subprocess
import venv
from pathlib import Path

from tests.servers import ROOT, Relay, Site, text_of, wait_for


def install(source, folder):
    venv.create(folder, with_pip=True)
    pip = [folder / "bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder / "dist", ROOT], check=True)
        (package,) = (folder / "dist").glob("*.whl")
    subprocess.run([*pip, "install", "--constraint", ROOT / "requirements/run.txt", package], check=True)
    return folder / "bin/clue"


def play(clue):
    with Relay() as relay, Site(relay, [clue]) as site:
        site.env.pop("PYTHONPATH", None)
        site.start()
        _, (ann, ben, _) = site.new_game(people=3, setup={"tokens": {"scarlet": "P17"}, "dice": [[5]]})
        assert text_of(ann.reply("hall, done"), "html")
        wait_for("Ben's turn mail", lambda: len(ben.inbox) == 2)
        for path in (f"/play/{ben.link_key}/", "/admin/login/"):
            status, page = site.request(path)
            files = re.findall(r'"(/static/[^"]+)"', page.decode())
            assert status == 200 and files, path
            assert [file for file in files if site.request(file)[0] != 200] == []
        assert site.stop() == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["wheel", "git"])
    parser.add_argument("folder", type=Path)
    given = parser.parse_args()
    command = install(given.source, given.folder.resolve())
    play(command)
    print(f"{command} played a turn")
