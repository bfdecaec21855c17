#!/usr/bin/env bash
# Measures how steady and how right the sweep is, and how often the gate errs. Run it on an idle machine; it takes about
# 20 minutes. Usage: benchmarks/check-method.sh [CHECK]...
# The checks are steady, slowdown and costs, each also with -busy; and pieces, agreement, baseline and bare.
# The runs are kept in $CHECKS_FOLDER, and one that is there already isn't measured again.
set -euo pipefail
cd "$(dirname "$0")/.."
dotnet build -c Release benchmarks >/dev/null
dotnet build -c Release tests/CipherBench.TestCiphers >/dev/null
checkout=$PWD
cd benchmarks
dotnet bin/Release/net10.0/CipherBench.Benchmarks.dll --check-method "$checkout" "${CHECKS_FOLDER:-$(mktemp -d)}" "$@"
