"""Processes that compile and check programs all at once, and then time them one at a time.

A program is timed where it was compiled, since torch.compile cannot hand its work on quickly.
"""

import multiprocessing
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from queue import SimpleQueue

from measuring import Outcome, Settings, check, measure


class _Worker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._start()

    def _start(self) -> None:
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))

    def run(self, step: Callable[[Outcome, Settings], Outcome], outcome: Outcome) -> Outcome:
        try:
            return self._process.submit(step, outcome, self._settings).result()
        except BrokenProcessPool:
            self._start()
            outcome.failures["atidlas"] = "the process died, on this side or a peer's"
        except Exception as error:
            outcome.failures["atidlas"] = f"not timed, because of this side or a peer: {error!r}"
        return outcome

    def stop(self) -> None:
        self._process.shutdown(wait=False, cancel_futures=True)


def outcomes(blanks: Sequence[Outcome], settings: Settings, jobs: int) -> Iterator[Outcome]:
    """Fills each in, and gives it as soon as it is timed."""
    workers = [_Worker(settings) for _ in range(min(jobs, len(blanks)))]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def check_somewhere(blank: Outcome) -> tuple[_Worker, Outcome]:
        worker = idle.get()
        try:
            return worker, worker.run(check, blank)
        finally:
            idle.put(worker)

    try:
        with ThreadPoolExecutor(len(workers)) as threads:
            checked = list(threads.map(check_somewhere, blanks))
        for worker, outcome in checked:
            yield outcome if "atidlas" in outcome.failures else worker.run(measure, outcome)
    finally:
        for worker in workers:
            worker.stop()
