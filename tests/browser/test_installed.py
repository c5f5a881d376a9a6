"""The project as pip installs it, away from the checkout."""

import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.conftest import LAPTOP
from tests.servers import ROOT, Served


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def repository(folder):
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, repository])
def test_an_installed_copy_serves_the_game(source, device, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    packages = Path(run(python, "-c", "import site; print(site.getsitepackages()[0])").strip())
    # The dependencies are borrowed, which needs no network. A borrowed folder's own .pth files are
    # not read, so the checkout stays out of reach.
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    offline = ("--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed")
    run(python, "-m", "pip", "install", *offline, source(tmp_path), cwd=tmp_path)
    where = run(python, "-c", "import config; print(config.__file__)", cwd=tmp_path)
    assert where.startswith(str(packages))

    # With nothing else on its PATH, it cannot lean on the gettext programs.
    command, path = [home / "bin" / "feelroom"], str(home / "bin")
    with Served(tmp_path / "data", command=command, PATH=path) as server:
        teacher = device(LAPTOP)
        steps.create_account(teacher, server.first_account_url)
        steps.paste_class(teacher, ["Ada", "Ben"])
        code = steps.play_now(teacher, rounds=1)
        pupils = {name: steps.join(device(), server.url, code, name) for name in ("Ada", "Ben")}
        steps.press(teacher, "Start with 2 pupils")
        steps.play_round(pupils)
        page = pupils["Ada"]
        expect(page.locator(".result")).to_contain_text("2 out of 2")
        expect(page.locator("body")).to_have_css("text-align", "center")
        expect(page.locator(".mascot")).not_to_have_js_property("naturalWidth", 0)

        page = device(locale="fr-FR")
        page.goto(f"{server.url}/join")
        expect(page.get_by_label("Écris le code")).to_be_visible()
