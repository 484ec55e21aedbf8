"""The `roughexpert` command as a process: its streams, its signals and its exit.

Nothing slow is imported until signals are caught, so that an early Ctrl-C is as quiet as a late one.
"""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import Any, NoReturn

STOPPED = 130


def run(arguments: list[str]) -> int:
    """Carry out one command line, and return its exit status."""
    from roughexpert.cli.dispatch import dispatch

    status = dispatch(arguments)
    return STOPPED if status is None else status


def main() -> None:
    received = _catch_signals()
    try:
        _open_streams()
        # Importing makes many objects and little garbage, so collecting at the usual pace slows a small job.
        gc.set_threshold(200_000)
        status = run(sys.argv[1:])
        _ignore_signals()
    except BaseException:  # a library that is interrupted while it loads may raise anything
        if not received:
            raise
        status = STOPPED
    if status == STOPPED:
        _stop(received[0] if received else signal.SIGINT)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # nobody reads it, and Python would complain of that as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()
    sys.exit(status)


def _open_streams() -> None:
    """A standard stream that is closed gets the null device, so that no file of ours can take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]


def _stop_signals() -> list[int]:
    """Those that ask a process to stop, except any that it was started to ignore, as under nohup."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    return [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]


def _catch_signals() -> list[int]:
    """Let each signal unwind the job as Ctrl-C does, which removes its temporary files. Returns those that come."""
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> NoReturn:
        received.append(number)
        raise KeyboardInterrupt

    def repeat_if_lost(problem: Any) -> None:
        """Python drops an exception in a finalizer or in a callback from C, of which Numba's compiler has many."""
        if problem.exc_type is KeyboardInterrupt and received:
            from threading import Timer

            Timer(0.05, signal.raise_signal, received[:1]).start()
        else:
            sys.__unraisablehook__(problem)

    sys.unraisablehook = repeat_if_lost
    for number in _stop_signals():
        signal.signal(number, interrupt)
    return received


def _ignore_signals() -> None:
    for number in _stop_signals():
        signal.signal(number, signal.SIG_IGN)


def _stop(number: int) -> NoReturn:
    """Exit without waiting for the threads of a search. A service manager expects SIGTERM itself to end the process."""
    _ignore_signals()
    with suppress(OSError, AttributeError):
        print("Stopped.", file=sys.stderr, flush=True)
    if number != signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(STOPPED)
