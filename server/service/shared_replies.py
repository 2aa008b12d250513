"""Replies about a whole match: made once for all who ask, and held within a bound on memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from flask import Response
from gevent.event import AsyncResult

from server.offload.processes import OffloadError

MOST_BYTES = 128 * 2**20
"""Of the replies that are being sent. The last one to be made may go beyond it."""
_KEPT_BYTES = 32 * 2**20
"""Of those that nobody is reading, which wait for a late arrival."""
_MOST_KEPT = 100


class _Shared:
    def __init__(self) -> None:
        self.data: AsyncResult[bytes] = AsyncResult()
        self.size = 0
        self.readers = 0


class SharedReplies:
    def __init__(self) -> None:
        self._replies: OrderedDict[Hashable, _Shared] = OrderedDict()

    def response(self, key: Hashable, make: Callable[[], bytes], media: str) -> Response:
        """`key` holds all that the reply depends on, the viewer included."""
        shared, new = self._replies.get(key) or _Shared(), key not in self._replies
        self._replies[key] = shared
        self._replies.move_to_end(key)
        shared.readers += 1
        try:
            if new:
                self._make(key, shared, make)
            response = Response(shared.data.get(), content_type=media)
        except BaseException:
            self._release(shared)
            raise
        response.call_on_close(lambda: self._release(shared))
        return response

    def _make(self, key: Hashable, shared: _Shared, make: Callable[[], bytes]) -> None:
        try:
            self._require_room()
            data = make()
            self._require_room()
        except BaseException as error:
            del self._replies[key]
            shared.data.set_exception(error)
            raise
        shared.size = len(data)
        shared.data.set(data)

    def _require_room(self) -> None:
        if sum(each.size for each in self._replies.values() if each.readers) > MOST_BYTES:
            raise OffloadError("overloaded", "The server is sending too many large replies. Ask again.")

    def _release(self, shared: _Shared) -> None:
        shared.readers -= 1
        kept = 0
        for count, (key, each) in enumerate(reversed(list(self._replies.items()))):
            if not each.readers and ((kept := kept + each.size) > _KEPT_BYTES or count > _MOST_KEPT):
                del self._replies[key]
