"""Stands in for OpenAI and Anthropic on this machine, so that the examples need no API key.

Each step of a script is the model's next turn: a text, a `(tool, arguments)` call, a list of those, an HTTP status,
or a function from the request's body to one of these.
"""

import contextlib
import itertools
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_numbers = itertools.count()


def turn(step, request):
    """The text, and the calls as `(id, tool, arguments)`."""
    step = step(request) if callable(step) else step
    steps = step if isinstance(step, list) else [step]
    calls = [(f"call_{next(_numbers)}", *it) for it in steps if isinstance(it, tuple)]
    return "".join(it for it in steps if isinstance(it, str)), calls


def pieces(text):
    return [text[start : start + 7] for start in range(0, len(text), 7)]


def as_json(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def chat(text, calls):
    head, finish = {"id": "chat", "created": 0, "model": "scripted"}, "tool_calls" if calls else "stop"
    whole = [{"id": id, "type": "function", "function": {"name": t, "arguments": as_json(a)}} for id, t, a in calls]
    message = {"role": "assistant", "content": text or None} | ({"tool_calls": whole} if calls else {})
    deltas = [{"role": "assistant"}, *({"content": it} for it in pieces(text))]
    for index, (call, (_, tool, arguments)) in enumerate(zip(whole, calls, strict=True)):
        deltas.append({"tool_calls": [{**call, "index": index, "function": {"name": tool, "arguments": ""}}]})
        deltas += [
            {"tool_calls": [{"index": index, "function": {"arguments": it}}]} for it in pieces(as_json(arguments))
        ]
    choices = [*({"index": 0, "delta": it} for it in deltas), {"index": 0, "delta": {}, "finish_reason": finish}]
    events = [{**head, "object": "chat.completion.chunk", "choices": [it]} for it in choices]
    choice = {"index": 0, "message": message, "finish_reason": finish}
    return {**head, "object": "chat.completion", "choices": [choice]}, events


def responses(text, calls):
    reply = {"id": f"resp_{next(_numbers)}", "object": "response", "model": "scripted", "output": []}
    events = [{"type": "response.created", "response": {**reply, "output": []}}]

    def add(item, start, *middle):
        place = {"output_index": len(reply["output"]), "item_id": item["id"], "content_index": 0}
        steps = [("output_item.added", {"item": item | start}), *middle, ("output_item.done", {"item": item})]
        events.extend({"type": f"response.{kind}", **place, **fields} for kind, fields in steps)
        reply["output"].append(item)

    if text:
        part = {"type": "output_text", "text": text, "annotations": []}
        add(
            {"type": "message", "id": f"msg_{next(_numbers)}", "role": "assistant", "content": [part]},
            {"content": []},
            ("content_part.added", {"part": part | {"text": ""}}),
            *(("output_text.delta", {"delta": it, "logprobs": []}) for it in pieces(text)),
            ("output_text.done", {"text": text, "logprobs": []}),
            ("content_part.done", {"part": part}),
        )
    for id, tool, arguments in calls:
        if tool.endswith("_call"):  # One of the API's own, such as `shell_call`.
            add({"type": tool, "id": id, "call_id": id, **arguments}, {})
            continue
        add(
            {"type": "function_call", "id": id, "call_id": id, "name": tool, "arguments": as_json(arguments)},
            {"arguments": ""},
            *(("function_call_arguments.delta", {"delta": it}) for it in pieces(as_json(arguments))),
            ("function_call_arguments.done", {"arguments": as_json(arguments)}),
        )
    events.append({"type": "response.completed", "response": reply})
    return reply, [it | {"sequence_number": number} for number, it in enumerate(events)]


def messages(text, calls):
    usage, stop = {"input_tokens": 9, "output_tokens": 4}, {"stop_reason": "tool_use" if calls else "end_turn"}
    head = {"id": "msg", "type": "message", "role": "assistant", "model": "scripted", "content": [], "usage": usage}
    blocks = [{"type": "text", "text": text}] * bool(text)
    blocks += [{"type": "tool_use", "id": id, "name": tool, "input": arguments} for id, tool, arguments in calls]
    events = [{"type": "message_start", "message": head}]
    for index, block in enumerate(blocks):
        if block["type"] == "text":
            start, deltas = {"text": ""}, [{"type": "text_delta", "text": it} for it in pieces(text)]
        else:
            parts = pieces(as_json(block["input"]))
            start, deltas = {"input": {}}, [{"type": "input_json_delta", "partial_json": it} for it in parts]
        events.append({"type": "content_block_start", "index": index, "content_block": block | start})
        events += [{"type": "content_block_delta", "index": index, "delta": it} for it in deltas]
        events.append({"type": "content_block_stop", "index": index})
    events += [{"type": "message_delta", "delta": stop, "usage": usage}, {"type": "message_stop"}]
    return head | stop | {"content": blocks}, events


def answer(path, request, step):
    """The status, content type and body."""
    if isinstance(step, int):
        return step, "application/json", b'{"error": {"message": "scripted failure"}}'
    api = {"completions": chat, "responses": responses, "messages": messages}[path.split("?")[0].rpartition("/")[2]]
    reply, events = api(*turn(step, request))
    if not request.get("stream"):
        return 200, "application/json", json.dumps(reply).encode()
    lines = [(f"event: {it['type']}\n" if "type" in it else "") + f"data: {json.dumps(it)}\n\n" for it in events]
    return 200, "text/event-stream", ("".join(lines) + "data: [DONE]\n\n" * (api is chat)).encode()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        status, kind, body = answer(self.path, request, self.server.script.pop(0))
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serve(*script):
    """The server, with its `url`, the rest of its `script`, and the `requests` it got."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.script, server.requests = f"http://127.0.0.1:{server.server_port}", list(script), []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
