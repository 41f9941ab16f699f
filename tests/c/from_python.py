"""Uses drawq from Python through its shared library alone: python3 from_python.py libdrawq_c.so"""

import ctypes as c
import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

OK = 0
KEY_OVERFLOW = 4
SIGNED = 1
FLOAT = 2

Job = c.CFUNCTYPE(None, c.c_void_p, c.c_size_t)
RunJobs = c.CFUNCTYPE(None, c.c_void_p, c.c_size_t, Job, c.c_void_p)


class Error(c.Structure):
    _fields_ = (("status", c.c_int32), ("message", c.c_char * 2048))


class SorterOptions(c.Structure):
    _fields_ = (
        ("method", c.c_uint8),
        ("reuse_order", c.c_bool),
        ("run_jobs", RunJobs),
        ("jobs_user", c.c_void_p),
        ("allocator", c.c_void_p * 3),
    )


class Field(c.Structure):
    _fields_ = (
        ("name", c.c_char_p),
        ("bits", c.c_int32),
        ("encoding", c.c_uint8),
        ("descending", c.c_bool),
        ("selector", c.c_uint32),
    )


class Value(c.Union):
    _fields_ = (("u", c.c_uint64), ("i", c.c_int64), ("f", c.c_float))


class PlanInput(c.Structure):
    _fields_ = (
        ("count", c.c_size_t),
        ("states", c.POINTER(c.c_uint32)),
        ("bounds", c.POINTER(c.c_float)),
        ("others", c.c_void_p * 3),
    )


class DrawqError(Exception):
    def __init__(self, error: Error) -> None:
        super().__init__(error.message.decode())
        self.status: int = error.status


def call(function: Any, *arguments: object) -> None:
    """Calls a function whose last argument is a drawq_error."""
    error = Error()
    if function(*arguments, c.byref(error)) != OK:
        raise DrawqError(error)


def expect(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"failed: {what}")


def sorts_on_pythons_threads(drawq: c.CDLL) -> None:
    counts: list[int] = []

    def run_jobs(_user: int, count: int, job: Any, context: int) -> None:
        counts.append(count)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda index: job(context, index), range(count)))

    options = SorterOptions(run_jobs=RunJobs(run_jobs))
    sorter = c.c_void_p()
    call(drawq.drawq_sorter_create_with, c.byref(options), c.byref(sorter))
    numbers = random.Random(1)
    keys = [numbers.getrandbits(numbers.randint(1, 64)) for _ in range(150_000)]
    order = (c.c_uint32 * len(keys))()
    status = drawq.drawq_sort(sorter, (c.c_uint64 * len(keys))(*keys), c.c_size_t(len(keys)), order)
    drawq.drawq_sorter_destroy(sorter)
    expect(status == OK and list(order) == sorted(range(len(keys)), key=keys.__getitem__), "the order")
    expect(len(counts) > 0, "the job hook was used")


def packs_keys(drawq: c.CDLL) -> None:
    layout = c.c_void_p()
    fields = (Field * 2)(Field(b"layer", 4, SIGNED), Field(b"depth", 32, FLOAT, True))
    call(drawq.drawq_layout_create, 64, fields, c.c_size_t(2), c.byref(layout))

    def pack(draw: tuple[int, float]) -> int:
        key = c.c_uint64()
        values = (Value * 2)(Value(i=draw[0]), Value(f=draw[1]))
        call(drawq.drawq_pack, layout, values, c.c_size_t(2), c.byref(key), c.c_size_t(1))
        return key.value

    draws = [(layer, depth) for depth in (-2.5, 7.0, 0.0) for layer in (7, -8, 0)]
    expect(sorted(draws, key=pack) == sorted(draws, key=lambda draw: (draw[0], -draw[1])), "the keys")
    try:
        pack((8, 0.0))
        expect(False, "an overflow is refused")
    except DrawqError as error:
        expect(error.status == KEY_OVERFLOW and "layer" in str(error), "an overflow names its field")
    drawq.drawq_layout_destroy(layout)


def explains_a_plan(drawq: c.CDLL) -> None:
    bounds = (c.c_float * 12)(0, 0, 8, 8, 10, 0, 18, 8, 20, 0, 28, 8)
    draws = PlanInput(3, (c.c_uint32 * 3)(0, 1, 0), bounds)
    explanation = c.c_void_p()
    text = c.c_char_p()
    call(drawq.drawq_explain_plan, c.byref(draws), None, None, c.byref(explanation))
    call(drawq.drawq_explanation_json, explanation, c.byref(text))
    expect(len(json.loads(text.value or b"")["batches"]) == 2, "three draws take two calls")
    drawq.drawq_explanation_destroy(explanation)


def main() -> None:
    drawq = c.CDLL(sys.argv[1])
    expect(drawq.drawq_version() // 10000 == 1, "the major version")
    sorts_on_pythons_threads(drawq)
    packs_keys(drawq)
    explains_a_plan(drawq)
    print("drawq works from Python")


if __name__ == "__main__":
    main()
