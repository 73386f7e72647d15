#!/bin/sh
# Gradescope runs this once, after it has unpacked the zip. The zip brings its own asmlab.
set -e
cd "$(dirname "$0")"
chmod +x asmlab
./asmlab test ./*.test.toml
