import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from bookofwar.compiling.batches import hand_over, threads


def test_results_come_in_order_and_so_does_an_error():
    with threads(2) as pool:
        results = pool.in_order(lambda number: 12 // number, [4, 3, 2, 1, 0, 6])
        assert [next(results) for _ in range(4)] == [3, 4, 6, 12]
        with pytest.raises(ZeroDivisionError):
            next(results)


def test_a_run_may_start_on_another_thread():
    def run():
        with threads(2) as pool:
            return list(pool.in_order(abs, [-1, -2]))

    with ThreadPoolExecutor(1) as other:
        assert other.submit(run).result() == [1, 2]


def test_ctrl_c_waits_until_the_executor_has_let_go_of_its_locks():
    class Pressed(ThreadPoolExecutor):
        def submit(self, *task):
            signal.raise_signal(signal.SIGINT)
            return super().submit(*task)

    played = []
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), Pressed(1) as pool:
            hand_over(pool, played.append, "batch")
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert played == ["batch"]
