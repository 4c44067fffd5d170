#!/usr/bin/env bash
# Writes the studio and the quiz, with the package that build.sh has built, into a folder that any web server can host.
set -euo pipefail
folder=$(cd "${INIT_CWD:-.}" && mkdir -p "${1:-site}" && cd "${1:-site}" && pwd)
cd "$(dirname "$0")"
cargo run --locked --quiet --package pokecorpus --example site -- "$folder"
mkdir -p "$folder/wasm"
cp dist/wasm/full.js dist/wasm/full_bg.wasm "$folder/wasm/"
cp js/worker.js "$folder/"
echo "wrote $folder"
