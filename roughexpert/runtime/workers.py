"""Where independent pieces of work run: here, on all cores, or on a Dask cluster."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import muted, progress

Result = TypeVar("Result")

START_UP = 2.0  # seconds that a new process takes to import and to load its kernels
MEMORY = 4 << 30  # bytes, for all such processes together

EXECUTOR: ContextVar[Executor | None] = ContextVar("executor", default=None)
"""The cluster in use, if any. Work submitted to it is a function, arguments that many calls share, and one item."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    label: str, function: Callable[..., Result], shared: Sequence[Any], items: Sequence[Any]
) -> Iterator[Result]:
    """`function(*shared, item)` for each item, in order. A cluster works only a little ahead of the caller."""
    executor = EXECUTOR.get()
    ahead = executor.ahead if isinstance(executor, _Cluster) else 0
    running: deque[Future[Result]] = deque()
    try:
        for done, item in enumerate(items):
            progress(label, done, len(items))
            if executor is None:
                with muted():
                    result = function(*shared, item)
            else:
                waiting = items[done + len(running) : done + ahead + 1]
                running.extend(executor.submit(function, *shared, later) for later in waiting)
                result = running.popleft().result()
            yield result
    finally:
        for future in running:
            future.cancel()


def spread_over_cores(
    label: str, function: Callable[..., Result], shared: Sequence[Any], items: Sequence[Any], size: int
) -> Iterator[Result]:
    """`spread`, in a process for each core once the work proves long enough to repay starting them.

    Threads would not do for work that is half Python. `size` is the bytes that one call needs.
    """
    workers, start = min(cores(), MEMORY // max(size, 1)), time.perf_counter()
    if EXECUTOR.get() is not None or workers < 2:
        yield from spread(label, function, shared, items)
        return
    done = 0
    for done, result in enumerate(spread(label, function, shared, items), 1):
        yield result
        taken, left = time.perf_counter() - start, len(items) - done
        if left > 1 and taken > START_UP / 4 and taken / done * left > 2 * START_UP:
            break
    if rest := items[done:]:
        from joblib import Parallel, delayed  # type: ignore[import-untyped]

        # After Ctrl-C, joblib's tracker process tidies up, and would print a warning for each thing that it removes.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
        # By default large arrays would arrive read-only, and every kernel would be compiled again for those.
        with Parallel(min(workers, len(rest)), return_as="generator", batch_size=1, max_nbytes=None) as parallel:
            for later, result in enumerate(
                parallel(delayed(_apply)(item, partial(function, *shared)) for item in rest)
            ):
                progress(label, done + later + 1, len(items))
                yield result


@contextmanager
def cluster(scheduler: str | None) -> Iterator[None]:
    """Within the block, searches, folds and Parquet pieces run on the Dask scheduler at this address."""
    if scheduler is None:
        yield
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            "--scheduler needs Dask. Install roughexpert with its extra: pip install '.[cluster]'"
        ) from None
    try:
        client = Client(scheduler, set_as_default=False, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        if not threads:
            progress(f"Waiting for a worker to join {scheduler}")
        token = EXECUTOR.set(_Cluster(client, 2 * max(threads, 2)))
        try:
            yield
        except KilledWorker:
            raise InputError("One piece of the work killed several workers. Give each more memory.") from None
        finally:
            EXECUTOR.reset(token)


class _Cluster(Executor):
    """Sends shared arguments once, as the result of a task, so that Dask can make them again if a worker dies.

    Arguments travel inside `partial`s, which Dask does not take apart in search of tasks.
    """

    def __init__(self, client: Any, ahead: int) -> None:
        self.ahead, self._client = ahead, client
        self._shared: Iterable[Any] = ()
        self._held = None

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        shared = (fn, *args[:-1])
        if list(map(id, shared)) != list(map(id, self._shared)):
            self._shared, self._held = shared, self._client.submit(partial(partial, fn, *args[:-1]), pure=False)
        future: Future[Result] = self._client.submit(partial(_apply, args[-1]), self._held, pure=False)
        return future


def _apply(item: object, function: Callable[[object], Result]) -> Result:
    with muted():
        return function(item)
