"""Memory stays in proportion, and input past a limit is refused before it runs out."""

import json
import resource
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
from conftest import BINARY, ROOT

sys.path.append(str(ROOT / "benches"))
import lists

MOST_KILOBYTES = 150_000


def test_a_long_tailed_alphabet_stays_small(tmp_path):
    command = [BINARY, "generate", "-n", "5000", "--corpus", lists.write(tmp_path, "words", 30_000)]
    run = subprocess.run(["/usr/bin/time", "--format=%M", *command], capture_output=True, check=True, text=True)
    print(run.stderr)
    assert len(run.stdout.split()) == 5000
    assert int(run.stderr.split()[-1]) < MOST_KILOBYTES


def test_a_pasted_list_stays_small(tmp_path):
    words = lists.write(tmp_path, "words", 30_000).read_bytes()[:100_000].decode(errors="ignore")
    server = subprocess.Popen([BINARY, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        url = server.stdout.readline().strip()
        for options in [{}, {"lines": True}, {"ends_with": words[0]}, {"temperature": 0.5}, {"temperature": 10}]:
            body = json.dumps({"words": words, "count": 200, **options}, ensure_ascii=False).encode()
            request = urllib.request.Request(url + "api/names", body, {"Content-Type": "application/json"})
            with urllib.request.urlopen(request) as response:
                assert json.load(response)["names"]
        peak = int(Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0])
    finally:
        server.terminate()
    print(peak)
    assert peak < MOST_KILOBYTES


@pytest.mark.parametrize(
    "script",
    [
        """(echo [; yes '"a",' | head -n 20000001; echo '"a"]') > a.json; "$0" clean a.json""",
        'yes | "$0" clean -',
        '"$0" train --hidden 2048 --batch-size 1000 -o m',
    ],
)
def test_too_much_is_refused_within_a_gigabyte(script):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    run = subprocess.run(["sh", "-c", script, BINARY], preexec_fn=cap, capture_output=True, check=False, text=True)
    assert run.returncode in (1, 2)
    assert "limit" in run.stderr
