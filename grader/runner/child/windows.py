"""What Windows offers: a job object, which bounds a process with its descendants and ends them together."""

from __future__ import annotations

import ctypes
import sys
from struct import calcsize, pack, unpack

assert sys.platform == "win32"

EXTENDED_LIMITS = 9
ACTIVE_PROCESSES, JOB_MEMORY, NO_CRASH_DIALOG, KILL_ON_CLOSE = 0x8, 0x200, 0x400, 0x2000
# A command costs a shell and a console host besides itself.
PROCESSES_FOR_A_COMMAND = 3
# PROCESS_MEMORY_COUNTERS, whose third field is the peak working set.
MEMORY_COUNTERS = "II8N"

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = ctypes.c_void_p
_THIS_PROCESS = ctypes.c_void_p(-1)


def _memory_counters() -> tuple[int, ...]:
    counters = ctypes.create_string_buffer(calcsize(MEMORY_COUNTERS))
    _kernel.K32GetProcessMemoryInfo(_THIS_PROCESS, counters, len(counters))
    return unpack(MEMORY_COUNTERS, counters.raw)


def peak_mb() -> int:
    return _memory_counters()[2] >> 20


def join_job(memory_mb: int, processes: int) -> bool:
    """The job's only handle stays open until this process ends."""
    flags = ACTIVE_PROCESSES | JOB_MEMORY | NO_CRASH_DIALOG | KILL_ON_CLOSE
    committed = _memory_counters()[8]
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: basic limits, six I/O counters, then four sizes of memory.
    basic = (0, 0, flags, 0, 0, PROCESSES_FOR_A_COMMAND * processes, 0, 0, 0)
    limits = pack("qqINNINII6Q4N", *basic, *[0] * 6, 0, committed + (memory_mb << 20), 0, 0)
    job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
    return bool(
        job
        and _kernel.SetInformationJobObject(job, EXTENDED_LIMITS, limits, len(limits))
        and _kernel.AssignProcessToJobObject(job, _THIS_PROCESS)
    )
