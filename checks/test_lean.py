"""A game that depends on the crate with no features carries only what it uses."""

import os
import shutil
import subprocess

from conftest import ROOT, SPECIES, lines

MANIFEST = """
[package]
name = "game"
edition = "2024"

[dependencies]
pokecorpus = {{ path = "{root}", default-features = false }}

[profile.release]
strip = true
"""


def test_the_elf_example_is_small_and_holds_no_pokemon(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "Cargo.toml").write_text(MANIFEST.format(root=ROOT))
    shutil.copy(ROOT / "examples/game.rs", tmp_path / "src/main.rs")
    shutil.copy(ROOT / "Cargo.lock", tmp_path)

    tree = lines("cargo", "tree", "--edges", "normal,build", "--prefix", "none")
    crates = {tuple(line.split()[:2]) for line in tree if not line.startswith("game ")}
    # A build script that reached for a C compiler would find one that always fails.
    no_compiler = {**os.environ, "CC": "false", "CXX": "false", "CARGO_TARGET_DIR": str(tmp_path / "target")}
    subprocess.run(["cargo", "build", "--release", "--quiet"], check=True, env=no_compiler)
    game = tmp_path / "target/release/game"
    program = game.read_bytes()
    print(len(crates), "crates,", len(program), "bytes")

    assert len(crates) <= 45
    assert "cc" not in {name for name, _ in crates}
    assert len(program) <= 2_500_000
    assert [name.endswith("el") for name in lines(game)] == [True] * 5
    # Shorter names, such as mew, turn up in any bytes by chance.
    text = program.lower()
    assert [name for name in SPECIES if len(name) > 5 and name.encode() in text] == []
    for weights in (ROOT / "data/models").glob("*.safetensors"):
        assert weights.read_bytes()[-1000:] not in program
