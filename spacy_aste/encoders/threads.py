"""Share a process with its host: among threads, across a fork, and within a CPU quota."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch

_lock = threading.RLock()
_just_forked = False


def _after_fork() -> None:
    global _lock, _just_forked
    # The thread that held the parent's lock does not exist here.
    _lock, _just_forked = threading.RLock(), True


if hasattr(os, "register_at_fork"):  # Windows cannot fork.
    os.register_at_fork(after_in_child=_after_fork)


def preparing() -> threading.RLock:
    """The lock to hold while building or switching anything that predicting threads share."""
    return _lock


def avoid_inherited_threads() -> None:
    """PyTorch hangs in a forked child that waits for its parent's threads, so it gets one."""
    global _just_forked
    if _just_forked:
        torch.set_num_threads(1)
        _just_forked = False


@cache
def usable_cores() -> int:
    """The cores that this process may use, under its container's quota and its affinity."""
    from loky import cpu_count

    return cpu_count()


@contextmanager
def within_cpu_quota() -> Iterator[None]:
    """PyTorch counts the machine's cores. Inside, it runs on no more than the usable ones."""
    avoid_inherited_threads()
    hosts_choice = torch.get_num_threads()
    if hosts_choice == 1 or hosts_choice <= usable_cores():
        yield
        return
    torch.set_num_threads(usable_cores())
    try:
        yield
    finally:
        torch.set_num_threads(hosts_choice)
