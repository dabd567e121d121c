"""Loads machine code. That needs only llvmlite, which takes a tenth of the time to import that numba does."""

import ctypes
from typing import Any

import llvmlite.binding as llvm

ENTRY = "run_kernel"
# It takes the address of its packed arguments and a place for a whole number, and returns 0 unless it failed.
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(ctypes.c_int64))
_engines: list[Any] = []  # each owns its code's memory


def llvm_version() -> object:
    return llvm.llvm_version_info


def processor() -> tuple[str, str, str]:
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def this_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, cpu, features = processor()
    return llvm.Target.from_triple(triple).create_target_machine(cpu=cpu, features=features, opt=3, jit=True)


def load(code: bytes) -> Any:
    """The kernel's entry, which runs free of the GIL."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return _SIGNATURE(engine.get_function_address(ENTRY))
