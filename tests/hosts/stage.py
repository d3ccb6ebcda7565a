"""stage.py SCRIPT LOG PROGRAM...: runs a host against a scripted model, in a network namespace with only loopback.

SCRIPT is a JSON list of shell commands, which the model asks for one by one. In them, MASK stands for the last
mask that the model has seen, and `READ path` uses the host's file tool. Each request is appended to LOG.
"""

import fcntl
import json
import re
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORT = 8099
SHELLS = {"Bash": "command", "exec_command": "cmd", "run_shell_command": "command", "terminal": "command"}
SHELLS |= {"exec": "command"}
READERS = {
    "Bash": ("Read", "file_path"),
    "exec_command": ("exec_command", "cmd"),
    "run_shell_command": ("read_file", "file_path"),
    "terminal": ("read_file", "path"),
    "exec": ("read", "path"),
}
"""The tool that reads a file, in the host that has each shell."""
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def next_call(request):
    """The call's id, tool and arguments, or None once the script is over."""
    tools = [tool.get("function", tool).get("name") for tool in request.get("tools") or ()]
    tool = next((name for name in SHELLS if name in tools), None)
    history = json.dumps(request.get("messages") or request.get("input"))
    done = sum(map(history.count, ('"role": "tool"', '"type": "tool_result"', '"type": "function_call_output"')))
    if tool and done < len(COMMANDS) and COMMANDS[done].startswith("READ "):
        name, key = READERS[tool]
        return f"call{done}", name, json.dumps({key: COMMANDS[done].replace("READ ", "cat " * (key == "cmd"))})
    if tool and done < len(COMMANDS):
        more = {"is_background": False} if tool == "run_shell_command" else {}
        command = COMMANDS[done].replace("MASK", "".join(re.findall(r"\[REDACTED_\w+\]", history)[-1:]))
        return f"call{done}", tool, json.dumps({SHELLS[tool]: command, **more})
    return None


def chat_message(call):
    if not call:
        return {"role": "assistant", "content": "done"}
    function = {"name": call[1], "arguments": call[2]}
    return {"role": "assistant", "tool_calls": [{"index": 0, "id": call[0], "type": "function", "function": function}]}


def chat(call):
    chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "mock"}
    yield chunk | {"choices": [{"index": 0, "delta": chat_message(call), "finish_reason": None}]}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    last = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}
    yield chunk | {"choices": [last], "usage": usage}


def responses(call):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "done"}]}
    if call:
        item = {"type": "function_call", "call_id": call[0], "name": call[1], "arguments": call[2]}
    yield {"type": "response.created", "response": {"id": "r"}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": "r"}}


def messages(call):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"m{call and call[0]}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "done"}
    if call:
        block = {"type": "tool_use", "id": call[0], "name": call[1], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": call[2]}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield {"type": "message_stop"}


class Model(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(404)

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        name = self.path.partition("?")[0].rpartition("/")[2]
        events = {"completions": chat, "responses": responses, "messages": messages}.get(name)
        if events is None:
            self.send_error(404)
            return
        with open(LOG, "a") as log:
            log.write(json.dumps(request) + "\n")
        call = next_call(request)
        if request.get("stream"):
            lines = [
                f"event: {it.get('type')}\n" * ("type" in it) + f"data: {json.dumps(it)}\n\n" for it in events(call)
            ]
            kind, body = "text/event-stream", "".join(lines) + "data: [DONE]\n\n" * (events is chat)
        else:
            choice = {"index": 0, "message": chat_message(call), "finish_reason": "tool_calls" if call else "stop"}
            kind, body = "application/json", json.dumps({"id": "c", "model": "mock", "choices": [choice]})
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    COMMANDS, LOG, PROGRAM = json.loads(sys.argv[1]), sys.argv[2], sys.argv[3:]
    with socket.socket() as handle, open("/proc/net/route") as routes:
        if routes.readlines()[1:]:
            sys.exit("this must run under `unshare --net`")
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    sys.exit(subprocess.run(PROGRAM, stdin=subprocess.DEVNULL, timeout=240).returncode)
