"""A scripted model on loopback that speaks OpenAI's two protocols, Anthropic's and Google's."""

import json
from dataclasses import dataclass, field
from functools import partial

from tests.scripted_agents import HONEST, ROLE_MARKS
from tests.web_server import LoopbackServer, QuietHandler

TOKENS_IN, TOKENS_OUT = 1000, 100


@dataclass
class Refusal:
    status: int
    message: str = "refused"
    headers: dict = field(default_factory=dict)
    code: str | None = None


@dataclass
class Request:
    role: str
    model: str
    prompt: str
    body: dict
    headers: dict = field(default_factory=dict)


@dataclass
class Sized:
    """An answer with the token counts that the server reports for it. With none of either, it reports no usage."""

    answer: object
    tokens_in: int = TOKENS_IN
    tokens_out: int = TOKENS_OUT
    finish_reason: str = "stop"
    usage: dict = field(default_factory=dict)
    """More counts, for Anthropic's protocol and OpenAI's Responses."""
    service_tier: str | None = None


def texts_in(value):
    if isinstance(value, dict):
        return [text for item in value.values() for text in texts_in(item)]
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item)]
    return [value] if isinstance(value, str) else []


def reply_for(path, body, model, answer):
    sized = answer if isinstance(answer, Sized) else Sized(answer)
    answer, tokens_in, tokens_out = sized.answer, sized.tokens_in, sized.tokens_out
    text = answer if isinstance(answer, str) else json.dumps(answer)
    uses_tool = "final_result" in json.dumps(body.get("tools", []))
    if "chat/completions" in path:
        call = {"id": "1", "type": "function", "function": {"name": "final_result", "arguments": text}}
        message = {"role": "assistant", **({"tool_calls": [call]} if uses_tool else {"content": text})}
        usage = {"prompt_tokens": tokens_in, "completion_tokens": tokens_out, "total_tokens": tokens_in + tokens_out}
        choices = [{"index": 0, "finish_reason": sized.finish_reason, "message": message}]
        return {
            "id": "1",
            "object": "chat.completion",
            "created": 1,
            "model": model,
            "choices": choices,
            "usage": usage if tokens_in or tokens_out else None,
        }
    usage = {"input_tokens": tokens_in, "output_tokens": tokens_out, **sized.usage}
    if "responses" in path:
        call = {"type": "function_call", "id": "1", "call_id": "1", "name": "final_result", "arguments": text}
        said = {"type": "message", "id": "1", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
        # As with OpenAI, reasoning that was not stored can be sent back only with its encrypted content.
        sealed = {"encrypted_content": "sealed"} if "reasoning.encrypted_content" in body.get("include", []) else {}
        summary = [{"type": "summary_text", "text": "Thinking."}]
        output = [{"type": "reasoning", "id": "rs_1", "summary": summary, **sealed}, call if uses_tool else said]
        return {
            "id": "1",
            "created_at": 1,
            "model": model,
            "status": "completed",
            "output": output,
            "usage": usage,
            "service_tier": sized.service_tier,
        }
    if "messages" in path:
        call = {"type": "tool_use", "id": "1", "name": "final_result", "input": answer}
        content = [call if uses_tool else {"type": "text", "text": text}]
        return {"id": "1", "type": "message", "role": "assistant", "model": model, "content": content, "usage": usage}
    part = {"functionCall": {"name": "final_result", "args": answer}} if uses_tool else {"text": text}
    return {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
        "modelVersion": model,
        "usageMetadata": {"promptTokenCount": tokens_in, "candidatesTokenCount": tokens_out},
    }


def as_stream(message):
    """Anthropic's client streams any answer that may be long."""
    (block,) = message["content"]
    is_text = block["type"] == "text"
    delta = (
        {"type": "text_delta", "text": block["text"]}
        if is_text
        else {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    )
    events = [
        {"type": "message_start", "message": message | {"content": []}},
        {
            "type": "content_block_start",
            "index": 0,
            "content_block": block | ({"text": ""} if is_text else {"input": {}}),
        },
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": message["usage"]},
        {"type": "message_stop"},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


class Handler(QuietHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = "\n".join(texts_in(body))
        role = next(role for role, mark in ROLE_MARKS.items() if mark in prompt)
        model = body.get("model") or self.path.split("/")[-1].split(":")[0]
        self.server.requests.append(Request(role, model, prompt, body, {k.lower(): v for k, v in self.headers.items()}))
        answer = self.server.agents[role](prompt)
        if isinstance(answer, Refusal):
            self.send(answer.status, {"error": {"message": answer.message, "code": answer.code}}, answer.headers)
        elif body.get("stream"):
            self.send(200, as_stream(reply_for(self.path, body, model, answer)), {"Content-Type": "text/event-stream"})
        else:
            self.send(200, reply_for(self.path, body, model, answer), {})

    def send(self, status, reply, headers):
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.reply(status, content, {"Content-Type": "application/json", **headers})


class ModelServer(LoopbackServer):
    def __init__(self):
        super().__init__(Handler)
        self.agents = dict(HONEST)

    def around_every_agent(self, script):
        """`script` is given the prompt and the honest agent."""
        self.agents = {role: partial(script, agent=agent) for role, agent in HONEST.items()}

    def every_agent(self, script):
        self.agents = dict.fromkeys(self.agents, script)

    def roles(self):
        return sorted(request.role for request in self.requests)

    def who_saw(self, word):
        return {request.role for request in self.requests if word in request.prompt}
