import re
from urllib.parse import urljoin

import pytest

from tests.helpers import LEGION, Saved

SCRIPTS = re.compile(r'<script type="module" src="([^"]+)"')
IMPORTS = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.M)


@pytest.mark.parametrize("page", ["", "edit/", "edit/finish/", "play/", "sheet/"])
def test_a_page_lists_every_module_that_it_imports_so_that_all_are_kept_offline(alice, page):
    listed = set(SCRIPTS.findall(alice.get(Saved(alice, LEGION + "Sergeant").url + page).content.decode()))
    imported = set()
    for script in listed:
        source = b"".join(alice.get(script).streaming_content).decode()
        imported |= {urljoin(script, name) for name in IMPORTS.findall(source)}
    assert imported
    assert imported <= listed
