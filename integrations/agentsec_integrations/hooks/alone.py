"""Decides without a resident process. The work is kept apart, so that a crash or a hang still ends in a refusal."""

import marshal
import os
import sys

from agentsec_integrations.resident.client import ONE_THREAD, Answer, Request


def decide(request: Request, seconds: float) -> Answer:
    """Raises `TimeoutError` if it takes longer."""
    answer = _in_thread(request, seconds) if sys.platform == "win32" else _in_child(request, seconds)
    if answer is None:
        from agentsec_integrations.hooks.faults import refusal

        return refusal(request, "the check crashed")
    return answer


def _work(request: Request) -> Answer:
    import gc

    gc.disable()  # The process is about to end.
    os.environ.update(ONE_THREAD)
    from agentsec_integrations.hooks.station import Station

    station = Station()
    try:
        return station.answer(request)
    finally:
        station.close()


def _in_child(request: Request, seconds: float) -> Answer | None:
    import select

    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            with open(writing, "wb") as pipe:
                pipe.write(marshal.dumps(_work(request)))
                for stream in (1, 2):  # The host waits for these to close.
                    os.close(stream)
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        if not select.select([pipe], [], [], seconds)[0]:
            os.kill(child, 9)
            raise TimeoutError
        data = pipe.read()
    return marshal.loads(data) if data else None


def _in_thread(request: Request, seconds: float) -> Answer | None:
    import threading

    answers: list[Answer] = []
    thread = threading.Thread(target=lambda: answers.append(_work(request)), daemon=True)
    thread.start()
    thread.join(seconds)
    if thread.is_alive():
        raise TimeoutError
    return answers[0] if answers else None
