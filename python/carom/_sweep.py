"""One function over many parameters, on this machine's cores or on a Ray cluster.

Both run the same `_run` on the same bytes: each case unpickles a function of its own, so none sees what another did.
"""

import reprlib
import sys
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ._errors import count, refusal, wrong
from ._native import MAX_THREADS, cores

P = TypeVar("P")
R = TypeVar("R")

# A case whose worker dies is tried this many times in all.
_ATTEMPTS = 4
# Libraries that share a sum among threads would round it differently on each machine.
_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)

# A pickled result, or else an error and its traceback.
Outcome = bytes | tuple[str, str]
Outcomes = Generator[tuple[int, Outcome], None, None]
_DIED: Outcome = (f"its worker died each of the {_ATTEMPTS} times that it was tried", "")


@dataclass(frozen=True)
class Failure:
    """What stands in a sweep's results for a case that raised, or whose worker kept dying."""

    index: int
    parameters: Any
    error: str
    traceback: str = field(repr=False)


class Results(list[R | Failure]):
    """A sweep's results, in the order of its parameters."""

    @property
    def failures(self) -> list[Failure]:
        """The cases that failed."""
        return [result for result in self if isinstance(result, Failure)]


class SweepWarning(RuntimeWarning):
    """Some cases of a sweep failed."""


def sweep(
    function: Callable[[P], R],
    parameters: Iterable[P],
    *,
    address: str | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Results[R]:
    """Calls `function` with each of `parameters` in other processes, and returns the results in order.

    It uses all local cores, or the Ray cluster at `address`, and no more than `workers` at a time. A case that fails
    gives a `Failure` in place of its result, and a `SweepWarning` that names its parameters. One whose worker dies is
    tried again. It needs the extra `carom[sweep]`, or `carom[ray]` for a cluster.
    """
    if not callable(function):
        raise wrong("function", "a function", function)
    if isinstance(parameters, Mapping | str) or hasattr(parameters, "columns") or not isinstance(parameters, Iterable):
        raise wrong("parameters", "a list with an entry for each case", parameters)
    most = None if workers is None else count("workers", workers, 1, MAX_THREADS if address is None else 10**6)
    try:
        import cloudpickle
        from tqdm import tqdm
    except ModuleNotFoundError as error:
        error.add_note("carom.sweep needs the extra carom[sweep], or carom[ray] for a cluster")
        raise

    cases = list(parameters)
    # Unpickling a module imports it, which is what registers the environments.
    task = cloudpickle.dumps((sys.modules.get("carom.envs"), function))
    given = [cloudpickle.dumps(case) for case in cases]
    outcomes = _on_cores(task, given, most or cores()) if address is None else _on_ray(task, given, most, address)
    results: dict[int, R | Failure] = {}
    with closing(outcomes), tqdm(total=len(cases), disable=not progress, unit="case") as bar:
        for index, outcome in outcomes:
            try:
                is_result = isinstance(outcome, bytes)
                results[index] = cloudpickle.loads(outcome) if is_result else Failure(index, cases[index], *outcome)
            except Exception as error:
                results[index] = Failure(index, cases[index], *_describe(error))
            bar.update()
    ordered: Results[R] = Results(results[index] for index in range(len(cases)))
    if ordered.failures:
        warnings.warn(_report(ordered.failures, len(cases)), SweepWarning, stacklevel=2)
    return ordered


def _report(failures: Sequence[Failure], cases: int) -> str:
    short = reprlib.Repr()
    short.maxdict = short.maxtuple = short.maxlist = 20
    short.maxstring = short.maxother = 200
    lines = (f"\n  case {it.index}, {short.repr(it.parameters)}: {short.repr(it.error)}" for it in failures[:10])
    return f"{len(failures)} of {cases} cases failed, and the results' `failures` has them all:{''.join(lines)}"


def _describe(error: BaseException) -> tuple[str, str]:
    return "".join(traceback.format_exception_only(error)).strip(), "".join(traceback.format_exception(error))


def _run(task: bytes, case: bytes) -> Outcome:
    import cloudpickle

    try:
        _, function = cloudpickle.loads(task)
        return bytes(cloudpickle.dumps(function(cloudpickle.loads(case))))
    except (Exception, SystemExit) as error:
        return _describe(error)


def _on_cores(task: bytes, cases: Sequence[bytes], workers: int) -> Outcomes:
    import loky

    # A death breaks a whole pool, so each worker has its own.
    def new_pool() -> Any:
        return loky.ProcessPoolExecutor(1, env=_ONE_THREAD)

    waiting = deque((index, 1) for index in range(len(cases)))
    idle = [new_pool() for _ in range(min(workers, len(cases)))]
    running: dict[Future[Outcome], tuple[Any, int, int]] = {}
    try:
        while waiting or running:
            while waiting and idle:
                pool, (index, attempt) = idle.pop(), waiting.popleft()
                running[_submit(pool, task, cases[index])] = pool, index, attempt
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                pool, index, attempt = running.pop(future)
                if not isinstance(future.exception(), BrokenProcessPool):
                    idle.append(pool)
                    yield index, future.result()
                    continue
                pool.shutdown()
                idle.append(new_pool())
                if attempt < _ATTEMPTS:
                    waiting.append((index, attempt + 1))
                else:
                    yield index, _DIED
    finally:
        for pool in idle + [pool for pool, _, _ in running.values()]:
            pool.shutdown(kill_workers=True)


def _submit(pool: Any, task: bytes, case: bytes) -> Future[Outcome]:
    future: Future[Outcome] = Future()
    try:
        future = pool.submit(_run, task, case)
    except BrokenProcessPool as died_between_cases:
        future.set_exception(died_between_cases)
    return future


def _on_ray(task: bytes, cases: Sequence[bytes], workers: int | None, address: str) -> Outcomes:
    import ray

    was_connected = ray.is_initialized()
    if not was_connected:
        ray.init(address=address)
    elif address not in ("auto", connected := ray.get_runtime_context().gcs_address):
        message = f'this process is connected to the cluster at {connected}: give that address, or "auto"'
        raise refusal(message, "other_cluster", "address")
    waiting = deque(enumerate(cases))
    running: dict[Any, int] = {}
    try:
        remote = ray.remote(_run).options(max_retries=_ATTEMPTS - 1, runtime_env={"env_vars": _ONE_THREAD})
        shared = ray.put(task)
        while waiting or running:
            # Enough are queued to keep every core busy, and to tell a cluster that can grow to do so.
            most = workers or 4 * int(ray.cluster_resources().get("CPU", 1))
            while waiting and len(running) < most:
                index, case = waiting.popleft()
                running[remote.remote(shared, case)] = index
            [done], _ = ray.wait(list(running))
            try:
                outcome = ray.get(done)
            except (ray.exceptions.WorkerCrashedError, ray.exceptions.NodeDiedError):
                outcome = _DIED
            except ray.exceptions.RayError as error:
                outcome = _describe(error)
            yield running.pop(done), outcome
    finally:
        for reference in running:
            ray.cancel(reference, force=True)
        if not was_connected:
            ray.shutdown()
