"""Every way in which a framework shows an answer while it is being written."""

import asyncio

import agents
import pytest
from langchain_core.callbacks import AsyncCallbackHandler, BaseCallbackHandler, get_usage_metadata_callback
from langchain_core.messages import AIMessage

from agentsec_integrations.openai_agents import protect

START = {"messages": ["Hello"]}
PLAIN = "All is well, and that is the end"


@pytest.fixture(params=["secret", "plain"])
def answer(request, world):
    """What the model says, and a check of what is shown."""

    def check(pieces, *everything):
        shown = "".join(pieces)
        assert len(pieces) > 2
        assert world.secret[4:] not in shown + repr(everything)
        assert shown.startswith("The key is [REDACTED") if request.param == "secret" else shown == PLAIN

    return (f"The key is {world.secret}" if request.param == "secret" else PLAIN), check


def test_astream_events(answer, connect):
    chain, (text, check) = connect("langchain"), answer
    chain.script[:] = [text]

    async def collect():
        return [it async for it in chain.agent().astream_events(START, stream_mode="messages")]

    events = asyncio.run(collect())
    check([it["data"]["chunk"].text for it in events if it["event"] == "on_chat_model_stream"], events)


@pytest.mark.filterwarnings("ignore:.*(beta|experimental|v3)")
def test_stream_events_v3(answer, connect):
    chain, (text, check) = connect("langchain"), answer
    chain.script[:] = [text]
    ((pieces, whole),) = [
        (list(it.text), it.output) for it in chain.agent().stream_events(START, version="v3").messages
    ]
    check(pieces, whole)
    assert whole.text == "".join(pieces)


@pytest.mark.parametrize("is_async", [False, True])
def test_the_applications_own_callbacks(is_async, answer, connect):
    class Plain(BaseCallbackHandler):
        tokens = ()

        def on_llm_new_token(self, token, **_):
            self.tokens += (token,)

        def on_llm_end(self, response, **_):
            self.response = response

    class Awaited(AsyncCallbackHandler):
        tokens = ()

        async def on_llm_new_token(self, token, **_):
            self.tokens += (token,)

    chain, (text, check), handlers = connect("langchain"), answer, [Plain(), Awaited()]
    chain.script[:] = [text]
    arguments, agent = (START, {"callbacks": handlers}), chain.agent()

    async def collect():
        return [it async for it in agent.astream(*arguments, stream_mode="messages")]

    asyncio.run(collect()) if is_async else list(agent.stream(*arguments, stream_mode="messages"))
    check(handlers[0].tokens, handlers[0].response)
    assert handlers[0].tokens == handlers[1].tokens


def test_a_handler_that_langchain_adds_by_itself_is_called_once(guard):
    from langchain.agents import create_agent
    from langchain_core.language_models import GenericFakeChatModel

    from agentsec_integrations.langchain import GuardMiddleware

    usage = {"input_tokens": 2, "output_tokens": 1, "total_tokens": 3}
    reply = AIMessage("Hi.", usage_metadata=usage, response_metadata={"model_name": "m"})
    with get_usage_metadata_callback() as counter:
        create_agent(GenericFakeChatModel(messages=iter([reply])), middleware=[GuardMiddleware(guard)]).invoke(START)
    assert counter.usage_metadata == {"m": usage}


@pytest.mark.parametrize("api", [agents.OpenAIResponsesModel, agents.OpenAIChatCompletionsModel])
def test_run_streamed(api, answer, connect, guard):
    host, (text, check) = connect("chat async"), answer
    config = agents.RunConfig(model=api("scripted", host.raw), tracing_disabled=True)

    async def run(agent):
        host.script[:] = [text]
        events = [it async for it in agents.Runner.run_streamed(agent, "Hello", run_config=config).stream_events()]
        raw = [it.data for it in events if it.type == "raw_response_event"]
        items = [it.item.raw_item for it in events if it.type == "run_item_stream_event"]
        return [it.delta for it in raw if it.type == "response.output_text.delta"], raw, items

    protect(agent := agents.Agent("Assistant"), guard)
    check(*host.done(run(agent)))
    assert "".join(host.done(run(agents.Agent("Unprotected")))[0]) == text
