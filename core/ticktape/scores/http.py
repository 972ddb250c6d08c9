"""The transport where there are threads and sockets."""

import time
from threading import Thread

from ticktape.scores.transport import SLOW, Answer, Request, ServerError, Waiting

_STEP_S = 0.01


class HttpTransport:
    def exchange(self, request: Request) -> Waiting[Answer]:
        from ticktape.scores.http_call import HttpCall  # urllib3 and ssl are slow to import.

        # A socket's timeout starts again with each byte, and looking up a name has none. So the
        # call has a thread of its own, and the time is kept here.
        call = HttpCall(request)
        thread = Thread(target=call.run, name="http", daemon=True)
        deadline = time.monotonic() + request.within_s
        thread.start()
        try:
            while thread.is_alive():
                if time.monotonic() > deadline:
                    raise ServerError(SLOW)
                yield
                thread.join(_STEP_S)
        finally:
            call.hang_up()
        if isinstance(call.outcome, ServerError):
            raise call.outcome
        return call.outcome
