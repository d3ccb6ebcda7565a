#!/bin/sh
# Installs each peer into an environment of its own, under the given folder. Needs Python and npm.
set -eu
peers=${1:-benchmarks/.peers}
python3 -m venv "$peers/agentmoss" && "$peers/agentmoss/bin/pip" install -q agent-moss==0.17.6
python3 -m venv "$peers/hermes" && "$peers/hermes/bin/pip" install -q hermes-agent==0.19.0
npm install --silent --ignore-scripts --prefix "$peers/cc" cc-safety-net@2.4.5
python3 -m venv "$peers/presidio" && "$peers/presidio/bin/pip" install -q presidio-analyzer==2.2.366
python3 -m venv "$peers/detect-secrets" && "$peers/detect-secrets/bin/pip" install -q detect-secrets==1.5.0
python3 -m venv "$peers/cisco" && "$peers/cisco/bin/pip" install -q cisco-ai-skill-scanner==2.3.2
