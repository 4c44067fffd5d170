#!/usr/bin/env bash
# Builds the package into dist/. Needs Rust's wasm32-unknown-unknown target, and npm.
set -euo pipefail
cd "$(dirname "$0")"
target=$(cargo metadata --format-version 1 --no-deps | node -p 'JSON.parse(fs.readFileSync(0)).target_directory')

# The tool must be of the very version that the crate is locked to.
version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
PATH=$target/tools/bin:$PATH
if [ "$(wasm-bindgen --version 2> /dev/null)" != "wasm-bindgen $version" ]; then
  cargo install wasm-bindgen-cli --version "$version" --locked --debug --bin wasm-bindgen --root "$target/tools"
fi

# Usage: compile NAME PROFILE [CARGO OPTION]
compile() {
  RUSTFLAGS='-C target-feature=+simd128' cargo build --locked --target wasm32-unknown-unknown --profile "$2" "${@:3}"
  wasm-bindgen "$target/wasm32-unknown-unknown/$2/pokecorpus_wasm.wasm" --target web --out-dir dist/wasm --out-name "$1" \
    --remove-name-section --remove-producers-section
}
rm -rf dist
compile full wasm
compile lean wasm-small --no-default-features

cp js/*.js dist/
npm exec --yes --package typescript@5 -- tsc dist/index.js dist/lean.js dist/worker.js --allowJs --checkJs --strict --declaration \
  --emitDeclarationOnly --target esnext --module nodenext --skipLibCheck
cp -r ../../LICENSE ../../data/licences dist/
