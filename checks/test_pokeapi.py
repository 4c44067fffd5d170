import subprocess
import time
from pathlib import Path

import pytest
from conftest import BINARY, ROOT, SHARED, SPECIES, pokeapi, pokecorpus, stats

FAULTS = ["403", "429", "500", "503", "504", "html", "truncate", "reset", "hang"]


def test_fetch_and_clean_give_the_species_and_the_bundled_table():
    assert pokecorpus("clean") == SPECIES
    with pokeapi("--latency-ms", 20) as url:
        pokecorpus("fetch", "--base-url", url)
        first = stats(url)
        pokecorpus("fetch", "--base-url", url)
        assert first["peak_in_flight"] <= 16
        assert stats(url)["requests"] == first["requests"] + 1
    assert pokecorpus("clean") == SPECIES
    assert pokecorpus("clean", "--species-table") == (ROOT / "data/species.tsv").read_text().splitlines()
    for language in "en fr de es es-419 it ja ja-hrkt ja-roma ko zh-hans zh-hant".split():
        assert len(pokecorpus("generate", "--language", language, "-n", 100)) == 100
        assert len(pokecorpus("dex", "--language", language, "-n", 30)) == 31


@pytest.mark.parametrize(
    "options",
    [f"--fault {fault} --fail-every 20" for fault in FAULTS]
    + ["--max-limit 100 --hash none", "--forbid /api/v2/pokemon-species/25/"],
)
def test_fetch_completes_through_faults(options):
    with pokeapi(*options.split()) as url:
        pokecorpus("fetch", "--base-url", url)
    assert pokecorpus("clean") == SPECIES
    assert len(pokecorpus("clean", "--language", "ko")) == len(SPECIES)


def test_an_outage_or_a_kill_loses_nothing():
    with pokeapi() as url:
        pokecorpus("fetch", "--base-url", url)
    snapshot = Path("home/snapshot.json").read_bytes()
    with pokeapi("--fault", 503, "--fail-after", 500) as url:
        assert subprocess.run([BINARY, "fetch", "--force", "--base-url", url], check=False).returncode == 1
    assert Path("home/snapshot.json").read_bytes() == snapshot
    Path("home/snapshot.json").unlink()
    with pokeapi("--latency-ms", 100) as url, subprocess.Popen([BINARY, "fetch", "--base-url", url]) as fetch:
        while stats(url)["requests"] < 100:
            time.sleep(0.05)
        assert subprocess.run([BINARY, "fetch", "--base-url", url], check=False).returncode == 1
        fetch.kill()
    assert not Path("home/snapshot.json").exists()
    with pokeapi() as url:
        pokecorpus("fetch", "--base-url", url)
        assert stats(url)["requests"] < 500
    assert Path("home/snapshot.json").read_bytes() == snapshot


def test_dash_split_reproduces_the_tutorials():
    expected = (SHARED / "pokeapi/pokemon-2019-dash-split.txt").read_text().splitlines()
    assert pokecorpus("clean", "--rules", "dash-split", SHARED / "pokeapi/pokemon-2019.json") == expected


def test_fetch_slows_down_when_it_is_refused():
    with pokeapi("--max-in-flight", 4, "--latency-ms", 30) as url:
        pokecorpus("fetch", "--base-url", url)
        print(stats(url))
        assert stats(url)["requests"] <= 1100
    assert pokecorpus("clean") == SPECIES


def test_a_stale_answer_is_asked_for_again():
    with pokeapi("--stale", "pokemon-species/25") as url:
        pokecorpus("fetch", "--base-url", url)
    with pokeapi() as url:
        pokecorpus("fetch", "--base-url", url)
        assert stats(url)["requests"] < 10
    assert pokecorpus("clean") == SPECIES


def test_no_name_is_official_in_another_language():
    request = ["generate", "-n", 2, "--matches", "^(glumanda|salameche|zorvat)$", "--min-distance", 1]
    assert len(pokecorpus(*request)) == 2
    with pokeapi() as url:
        pokecorpus("fetch", "--base-url", url)
    assert subprocess.run([BINARY, *map(str, request)], capture_output=True, check=False).stdout == b"Zorvat\n"
