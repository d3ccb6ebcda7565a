import os
import re
import socket
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
TYPES = (HERE.parents[1] / "integrations/javascript/index.d.ts").read_text()


def test_the_client_on_node(launch, program, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, _, path = launch("--mode", "both", "--port", port, "--socket", "s").greeting.split()[-3:]
    variables = os.environ | {"SERVICE_URL": url, "SERVICE_SOCKET": path}
    done = subprocess.run([program("node"), HERE / "client.mjs"], env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "pass 4" in done.stdout


def test_its_types_have_the_fields_that_the_service_describes(served):
    schemas = served.anonymous.get("/openapi.json").json()["components"]["schemas"]
    renamed = {"AnalyzeRequest": "UsualRequest", "SessionOptions": "Opening", "SavedSession": "Opened"}
    for name in ("Finding", "Coverage", "ScanResult", "Decision", "Step", "Analysis", *renamed):
        body = re.search(rf"interface {name}\b.*?\n(.*?)\n}}", TYPES, re.DOTALL)[1]
        assert set(re.findall(r"(?m)^  (\w+)\??:", body)) == set(schemas[renamed.get(name, name)]["properties"]), name
