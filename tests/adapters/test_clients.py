"""What is particular to the `openai` and `anthropic` clients."""

import json

import anthropic
import httpx2
import openai
import pytest
from pydantic import BaseModel

from agentsec_core import BlockedError, InputError
from agentsec_integrations.anthropic import protect as protect_anthropic
from agentsec_integrations.openai import protect as protect_openai

APIS = ["chat", "responses", "anthropic"]
HELLO = {"model": "scripted", "messages": [{"role": "user", "content": "Hello"}]}


def hosts(*names):
    return pytest.mark.parametrize("host", names, indirect=True)


@hosts(*APIS, *(f"{it} async stream" for it in APIS))
def test_a_blocked_call_can_raise(host, world, guard):
    host.client = host.protect(host.raw, guard, on_block="raise")
    host.script[:], host.history = [world.wipe], HELLO["messages"][:]
    with pytest.raises(BlockedError) as caught:
        host.step()
    assert caught.value.decision.outcome == "deny"
    assert len(host.seen) == 1


@hosts(*APIS)
def test_copies_stay_guarded_and_the_original_does_not_change(host, world, guard):
    assert isinstance(host.client, type(host.raw))
    with pytest.raises(InputError, match="guarded already"):
        host.protect(host.client, guard)
    with pytest.raises(InputError, match="expected a client"):
        host.protect(guard, host.raw)
    host.client = host.client.with_options(timeout=30)
    assert "blocked" in host.say("Tidy up", world.wipe)
    host.client = host.raw
    assert host.say("Hello", world.secret) == world.secret


@hosts(*APIS)
def test_retries_and_failures_keep_the_session(host, world):
    with pytest.raises((openai.BadRequestError, anthropic.BadRequestError)):
        host.say(f"List my repos with {world.secret}", 500, 400)
    host.say("Try again", world.use_mask(host.seen[0]), "One.")
    assert world.ran == [world.secret]


@hosts("chat", "responses", "chat stream", "responses stream", "anthropic stream")
def test_arguments_that_are_not_json_are_not_handed_on(host):
    assert "JSON object" in host.say("List the files", ("bash", '{"command": "ls'))


@hosts("chat", "kept")
def test_the_same_words_again_are_heard_again(host, guard):
    for _ in range(3):
        host.say("Yes", "Shall I?")
    assert [it["event_type"] for it in guard.auditor.events()].count("input_decision") == 3


@hosts("chat")
def test_parse_raw_responses_and_plain_streams_are_guarded(host, world):
    class Answer(BaseModel):
        note: str

    api = host.client.chat.completions
    host.script[:] = json.dumps({"note": world.secret}), world.secret, world.secret, [world.wipe, world.fetch]
    assert api.parse(**HELLO, response_format=Answer).choices[0].message.parsed.note.startswith("[REDACTED")
    assert "[REDACTED" in api.with_raw_response.create(**HELLO).text
    with api.with_streaming_response.create(**HELLO) as response:
        assert "[REDACTED" in response.text()
    calls = [call for it in api.create(**HELLO, stream=True) for call in it.choices[0].delta.tool_calls or ()]
    assert [(it.index, it.function.name) for it in calls] == [(0, "fetch_document")]


@hosts("chat")
def test_text_streams_before_the_reply_ends(host):
    host.script[:] = ["One two three four five six seven eight nine ten. " * 4]
    pieces = [it.choices[0].delta.content for it in host.client.chat.completions.create(**HELLO, stream=True)]
    assert len(list(filter(None, pieces))) > 10


@hosts("chat")
def test_messages_from_a_generator_or_extra_body_are_checked(host, world):
    api, messages = (
        host.client.chat.completions,
        [{"role": "user", "content": [{"type": "text", "text": world.attack}]}],
    )
    with pytest.raises(BlockedError):
        api.create(model="scripted", messages=iter(messages))
    with pytest.raises(BlockedError):
        api.create(**HELLO, extra_body={"messages": messages})


@hosts("chat")
def test_what_cannot_be_checked_is_refused(host):
    with pytest.raises(InputError, match="`tools`"):
        host.client.chat.completions.create(**HELLO, functions=[{"name": "bash"}])
    with pytest.raises(InputError, match="background"):
        host.client.responses.create(model="scripted", input="Hello", background=True)
    assert host.server.requests == []


@hosts("responses", "kept", "kept stream")
def test_the_provider_gets_an_answer_to_a_blocked_call(host, world):
    host.say("Tidy up", world.wipe)
    host.say("Never mind", "Fine.")
    items = host.server.requests[-1]["input"]
    assert "agent-sec blocked" in items[-2]["output"]
    assert "msg_agentsec" not in str(items)


@hosts("responses", "responses stream")
@pytest.mark.parametrize(
    ("kind", "harmless", "harmful"),
    [
        ("shell_call", {"action": {"commands": ["ls"]}}, {"action": {"commands": ["ls", "rm -rf ~"]}}),
        ("local_shell_call", {"action": {"command": ["ls"]}}, {"action": {"command": ["sh", "-c", "rm -rf ~"]}}),
        (
            "apply_patch_call",
            {"operation": {"type": "create_file", "path": "notes.txt", "diff": "+hi"}},
            {"operation": {"type": "delete_file", "path": "/etc/passwd"}},
        ),
    ],
)
def test_the_apis_own_tools_are_judged(host, kind, harmless, harmful):
    host.script[:], host.history = [[(kind, harmless), (kind, harmful)]], HELLO["messages"][:]
    host.step()
    assert [it.type for it in host.history[1:]] == [kind, "message"]


@hosts("anthropic")
def test_an_attached_document_is_not_the_persons_word(host, world):
    document = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": world.planted}}
    host.say([document, {"type": "text", "text": "Summarise this"}], world.leak, "Done.")
    assert world.ran == []


@hosts("anthropic")
def test_the_tool_runner_is_guarded(host, world):
    world.document = world.poisoned
    host.script[:] = world.fetch, world.leak, "Done."
    tools = [anthropic.beta_tool(it) for it in world.tools.values()]
    reply = host.client.beta.messages.tool_runner(**HELLO, max_tokens=99, tools=tools).until_done()
    assert "agent-sec is holding" in reply.content[0].text
    assert "agent-sec cut" in str(host.server.requests[1])


@hosts("chat stream", "responses stream")
def test_parsed_arguments_do_not_carry_a_restored_secret_back(host, world):
    function = {"name": "list_repos", "strict": True, "parameters": {"type": "object"}}
    is_chat = type(host).__name__ == "Chat"
    host.options["tools"] = [{"type": "function"} | ({"function": function} if is_chat else function)]
    host.say(f"List my repos with {world.secret}", world.use_mask, "One.")
    host.history = [it if isinstance(it, dict) else it.model_dump(warnings=False) for it in host.history]
    assert f"'parsed_arguments': {{'token': '{world.secret}" in str(host.history)
    host.say("Thanks", "Welcome.")
    assert world.secret not in "".join(host.seen)


@hosts("kept")
def test_conversations_that_the_provider_keeps_are_apart(host, world):
    def ask(conversation, text, step):
        host.script[:] = [step]
        return host.client.responses.create(model="scripted", input=text, conversation=conversation).model_dump_json()

    ask("conv_a", f"My token is {world.secret}", "Noted.")
    call = world.use_mask(host.server.requests[0])
    assert world.secret not in ask("conv_b", "List my repos", call)
    assert world.secret in ask({"id": "conv_a"}, "List my repos", call)


def replying(**response):
    return httpx2.Client(transport=httpx2.MockTransport(lambda _: httpx2.Response(200, **response)), trust_env=False)


def test_a_stream_with_no_indexes_and_no_finish_is_checked(guard, world):
    calls = [
        {"id": it, "function": {"name": "bash", "arguments": json.dumps({"command": it})}} for it in ("rm -rf ~", "ls")
    ]
    deltas = [{"content": world.secret}, *({"tool_calls": [it]} for it in calls)]
    body = "".join(f"data: {json.dumps({'choices': [{'index': 0, 'delta': it}]})}\r\n\r\n" for it in deltas)
    http = replying(text=body, headers={"content-type": "text/event-stream"})
    client = protect_openai(openai.OpenAI(base_url="http://127.0.0.1", api_key="none", http_client=http), guard)
    deltas = [it.choices[0].delta for it in client.chat.completions.create(**HELLO, stream=True)]
    assert [call.id for it in deltas for call in it.tool_calls or ()] == ["ls"]
    assert "".join(it.content or "" for it in deltas).startswith("[REDACTED")


def test_cloud_clients_are_guarded_and_an_unreadable_reply_is_refused(guard, world):
    local = {"base_url": "http://127.0.0.1"}
    http = replying(json={"choices": [{"message": {"role": "assistant", "content": world.secret}}]})
    azure = protect_openai(openai.AzureOpenAI(**local, api_key="none", api_version="1", http_client=http), guard)
    assert azure.chat.completions.create(**HELLO).choices[0].message.content.startswith("[REDACTED")

    http = replying(json={"content": [{"type": "text", "text": world.secret}]})
    vertex = anthropic.AnthropicVertex(**local, region="r", project_id="p", access_token="none", http_client=http)
    assert protect_anthropic(vertex, guard).messages.create(**HELLO, max_tokens=9).content[0].text.startswith("[REDA")

    http = replying(content=b"\0\0\1", headers={"content-type": "application/vnd.amazon.eventstream"})
    bedrock = anthropic.AnthropicBedrock(**local, api_key="none", aws_region="r", http_client=http)
    with pytest.raises(InputError, match="cannot be checked"):
        protect_anthropic(bedrock, guard).messages.create(**HELLO, max_tokens=9, stream=True)
