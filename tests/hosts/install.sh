#!/usr/bin/env bash
# install.sh FOLDER HOST...: installs real hosts for `make test-hosts`, each in a folder of its own.
set -euo pipefail
mkdir -p "$1"
cd "$1"
shift

declare -A packages=(
  [claude-code]=@anthropic-ai/claude-code@2.1.358
  [codex]=@openai/codex@0.177.4
  [qwen]=@qwen-code/qwen-code@0.24.4
  [openclaw]=openclaw@2026.9.6
)

for host in "$@"; do
  [[ -e $host/.installed ]] && continue
  if [[ $host == hermes ]]; then
    "${PYTHON:-python3}" -m venv hermes
    hermes/bin/pip install --quiet hermes-agent==0.19.0
  else
    package=${packages[$host]:?is no host that can be installed}
    [[ -x node/bin/node ]] || micromamba create --quiet --yes --prefix "$PWD/node" --channel conda-forge 'nodejs>=24.16,<25'
    export PATH=$PWD/node/bin:$PATH
    npm install --prefix "$host" --ignore-scripts --no-audit --no-fund --loglevel error "$package"
    if [[ $host == openclaw ]]; then
      HOME=$PWD/openclaw node openclaw/node_modules/openclaw/scripts/postinstall-bundled-plugins.mjs
    fi
  fi
  touch "$host/.installed"
done
