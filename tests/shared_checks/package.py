"""Install the project as a host would, and have the shared table play a game against `clue`, outside the checkout.

    python -m tests.shared_checks.package ../shared wheel|git

It makes a fresh virtual environment, which needs a package index. `git` installs the last commit.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from zipfile import ZipFile

from games.words.folders import FOLDER, languages
from tests.servers import ROOT, Relay, Site


def install(source, folder):
    venv.create(folder, with_pip=True)
    pip = [folder / "bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder / "dist", ROOT], check=True)
        (package,) = (folder / "dist").glob("*.whl")
        data = {str(file.relative_to(ROOT)) for file in FOLDER.rglob("*.*")}
        assert data <= set(ZipFile(package).namelist()), "the wheel lacks files of games/languages"
    subprocess.run([*pip, "install", "--constraint", ROOT / "requirements/run.txt", package], check=True)
    return folder / "bin/clue"


def open_pages(clue):
    """Templates and static files are what a package most easily leaves out."""
    with Relay() as relay, Site(relay, [clue]) as site:
        site.env.pop("PYTHONPATH", None)
        site.start()
        _, (ann, *_) = site.new_game(people=3)
        for path in ("/", f"/play/{ann.link_key}/", "/admin/login/"):
            status, page = site.request(path)
            files = re.findall(r'"(/static/[^"]+)"', page.decode())
            assert status == 200 and files, path
            assert [file for file in files if site.request(file)[0] != 200] == []
        for code in languages():
            status, page = site.request("/how-to-play/", headers={"Accept-Language": code})
            assert status == 200 and f'lang="{code}"' in page.decode(), code
        assert site.stop() == 0


def play_table(clue, shared, folder):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env["PATH"] = f"{clue.parent}{os.pathsep}{env['PATH']}"
    subprocess.run([sys.executable, shared / "check/table.py", "--command", "clue"], cwd=folder, env=env, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("source", choices=["wheel", "git"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="clue-package-") as scratch:
        command = install(given.source, Path(scratch, "venv"))
        open_pages(command)
        play_table(command, given.shared.resolve(), scratch)
    print(f"Installed from {given.source}, `clue serve` gave its pages and played a whole game.")
