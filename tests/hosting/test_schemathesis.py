import json
import subprocess
import sys

import pytest

from harness.server import Browser
from tests.helpers import worked_list

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,response_headers_conformance"  # noqa: E501


@pytest.mark.sweep
def test_no_server_error_and_no_mismatch_with_the_schema(server, tmp_path):
    # Real ids, so that answers other than 404 are checked too.
    made = Browser(server).store(worked_list("every boundary"))
    (tmp_path / "schemathesis.toml").write_text(
        f'[[operations]]\ninclude-operation-id = ["read_roster", "replace_roster"]\n'
        f'parameters = {{ roster_id = "{made["id"]}" }}\n'
        '[[operations]]\ninclude-operation-id = ["read_faction", "list_units"]\n'
        'parameters = { game = "dark-age", faction = "core" }\n'
    )
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [f"{server.url}/api/v1/openapi.json", f"--checks={CHECKS}", "--max-examples=20", "--seed=1"]
    command += ["--phases=examples,coverage,fuzzing", f"--header=Authorization: Bearer {made['key']}", "--no-color"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    paths = json.loads(Browser(server).get("/api/v1/openapi.json").body)["paths"]
    assert f"Tested: {sum(map(len, paths.values()))}" in done.stdout
