"""Prints data/licences/crates.txt: the licence of every crate that the command or a binding is built of."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

# Where a crate offers a choice, the first of these that it has a file for.
PREFERRED = ["mit", "apache"]
COPYRIGHT = re.compile(r"^\W*copyright (\(c\)|©|\d|the |[A-Z]\w+ ).*$", re.IGNORECASE | re.MULTILINE)
NOT_A_HOLDER = re.compile(r"notice|holders? (and|be|or)\b|owner|licen[sc]e|yyyy|statement|permission", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def linked_crates() -> set[str]:
    targets = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "wasm32-unknown-unknown"]
    options = ["--workspace", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}"]
    tree = cargo("tree", *options, *(f"--target={target}" for target in targets))
    return {" ".join(line.split()[:2]) for line in tree.splitlines() if not line.startswith("pokecorpus")}


def licence_files(folder: Path, expression: str) -> list[Path]:
    names = re.compile(r"licen[sc]e|copying|notice", re.IGNORECASE)
    files = sorted(path for path in folder.iterdir() if path.is_file() and names.match(path.name))
    if " AND " not in expression:
        for choice in PREFERRED:
            if chosen := [path for path in files if choice in path.name.lower()]:
                return chosen + [path for path in files if path.name.lower().startswith("notice")]
    return files


def main() -> None:
    linked = linked_crates()
    # Crates whose licences differ only in their holders and their line breaks share one copy of the text.
    credits: dict[str, set[str]] = defaultdict(set)
    texts: dict[str, str] = {}
    for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if f"{package['name']} v{package['version']}" not in linked:
            continue
        expression = package["license"] or ""
        files = licence_files(Path(package["manifest_path"]).parent, expression)
        unwritten = [f"These come without a licence file, under {expression}. The texts are among the others."]
        for text in [path.read_text("utf-8") for path in files] or unwritten:
            holders = [line[0] for line in COPYRIGHT.finditer(text) if not NOT_A_HOLDER.search(line[0])]
            for holder in holders:
                text = text.replace(holder, "")
            text = re.sub(r"^\W*(the )?mit licen[sc]e( \(mit\))?\W*$", "", text, flags=re.IGNORECASE | re.MULTILINE)
            key = " ".join(re.findall(r"\w+", text.lower()))
            texts.setdefault(key, re.sub(r"\n\s*\n\s*\n", "\n\n", text).strip())
            credits[key].add("; ".join([package["name"], *(holder.strip() for holder in holders)]))
    sections = ["\n".join(sorted(credits[key])) + "\n\n" + text for key, text in texts.items()]
    print("\n\n----------------------------------------\n\n".join(sorted(sections)))


if __name__ == "__main__":
    main()
