"""A loopback server that speaks both protocols, and does what a test tells it to."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Provider(ThreadingHTTPServer):
    """`script` has the next replies. The last one repeats, and a function is given the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.requests, self.url = [says()], [], f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, request, client_address):
        """A client that timed out has hung up."""


def says(*facts, **reply):
    entries = [dict(zip(("fact", "value", "quote"), each, strict=True)) for each in facts]
    return {"text": json.dumps({"facts": entries})} | reply


def asked(request):
    return request["body"]["messages"][-1]["content"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        request = {"body": json.loads(raw), "headers": dict(self.headers), "path": self.path, "at": time.monotonic()}
        self.server.requests.append(request)
        script = self.server.script
        reply = script.pop(0) if len(script) > 1 else script[0]
        reply = reply(request) if callable(reply) else reply
        time.sleep(reply.get("delay", 0))
        if "status" in reply:
            body = {"type": "error", "error": {"type": "error", "message": reply.get("text", "No.")}}
        else:
            body = (anthropic if self.path.endswith("/messages") else openai)(reply, reply.get("tokens", len(raw) // 4))
        data = reply.get("raw", json.dumps(body)).encode()
        self.send_response(reply.get("status", 200))
        for name, value in {
            "Content-Type": "application/json",
            "retry-after-ms": "1",
            **reply.get("headers", {}),
        }.items():
            if value:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data[: len(data) // 2] if reply.get("hangs_up") else data)

    def log_message(self, *_):
        pass


def openai(reply, tokens):
    message = {"role": "assistant", "content": reply.get("text"), "refusal": "No." if reply.get("refuses") else None}
    message["tool_calls"] = [
        {"id": f"c{at}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for at, (name, arguments) in enumerate(reply.get("calls", ()))
    ]
    ended = "length" if reply.get("cut") else "tool_calls" if reply.get("calls") else "stop"
    choice = {"index": 0, "message": message, "finish_reason": ended}
    usage = {"prompt_tokens": tokens, "completion_tokens": 20, "total_tokens": tokens + 20}
    return {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice], "usage": usage}


def anthropic(reply, tokens):
    ended = "refusal" if reply.get("refuses") else "max_tokens" if reply.get("cut") else "end_turn"
    usage = {"input_tokens": 10, "cache_read_input_tokens": tokens - 10, "output_tokens": 20}
    content = [{"type": "text", "text": reply.get("text", "")}]
    for at, (name, arguments) in enumerate(reply.get("calls", ())):
        content.append({"type": "tool_use", "id": f"c{at}", "name": name, "input": arguments})
        ended = "tool_use"
    return {
        "id": "1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": content,
        "stop_reason": ended,
        "usage": usage,
    }
