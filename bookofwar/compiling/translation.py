"""Compiles plain functions with numba. Importing this costs about half a second, so only kernels do."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler import Flags, compile_internal
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from bookofwar.compiling.cache import announce_compile, kernel_folder
from bookofwar.rules import dice, formation, hitting, magic, melee, missiles, morale, terrain, troops, weather

F = TypeVar("F", bound=Callable[..., Any])

RULES = (dice, formation, hitting, magic, melee, missiles, morale, terrain, troops, weather)
# Kernels allocate nothing, so reference counting (_nrt) can go; it would cost more than the rules do.
OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_bodies: dict[Callable[..., Any], tuple[Callable[..., Any], bool]] = {}  # what runs for each, and whether inlined


class _Module:
    """One LLVM module for all the shared functions that a kernel calls.

    With `register_jitable`, numba would optimise each function again inside each of its callers, which takes minutes.
    """

    def __init__(self) -> None:
        self.library: Any = None
        self.functions: dict[tuple[Any, ...], Any] = {}

    def translate(self, function: Callable[..., Any], kinds: tuple[Any, ...]) -> Any:
        """The function's signature for arguments of those types. A new kernel's first call opens a new module."""
        if self.library is None:
            self.library, self.functions = cpu_target.target_context.codegen().create_library("shared"), {}
        if (function, kinds) not in self.functions:
            flags = Flags()
            body, flags.forceinline = _bodies[function]
            flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
            flags.error_model = OPTIONS["error_model"]
            contexts = cpu_target.typing_context, cpu_target.target_context
            self.functions[function, kinds] = compile_internal(*contexts, self.library, body, kinds, None, flags, {})
        return self.functions[function, kinds].signature

    def call(self, function: Callable[..., Any], context: Any, builder: Any, signature: Any, values: Any) -> Any:
        """The first call from outside the module is the kernel's own, and by then the module is complete."""
        if self.library not in (None, context.active_code_library):
            context.add_linking_libs([self.library])
            self.library = None
        return context.call_internal(builder, self.functions[function, signature.args].fndesc, signature, values)


_module = _Module()


def _register(function: Callable[..., Any], inline: bool) -> None:
    if function in _bodies:
        return
    _bodies[function] = function, inline

    @infer_global(function)
    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, named: Any) -> Any:
            form = inspect.signature(function)
            bound = form.bind(*arguments, **named)
            bound.apply_defaults()
            kinds = tuple(kind if isinstance(kind, numba.types.Type) else numba.typeof(kind) for kind in bound.args)
            return _module.translate(function, kinds).replace(pysig=form)

    lower_builtin(function, numba.types.VarArg(numba.types.Any))(lambda *lowering: _module.call(function, *lowering))


def replace(function: Callable[..., Any], twin: Callable[..., Any]) -> None:
    """Make code that is compiled from now on call `twin` in place of `function`."""
    _register(function, inline=True)
    _bodies[function] = twin, True


def silence(function: Callable[[Any, Any], None]) -> None:
    """Make a function that only keeps a log do nothing in compiled code."""
    replace(function, lambda a, b: None)


def share(modules: Iterable[ModuleType], *, inline: bool = False) -> None:
    """Let compiled code call every function of these modules. Python callers are not affected."""
    for module in modules:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                _register(function, inline)


def kernel(function: F, *, name: str, uses: Iterable[ModuleType], wait: str) -> F:
    """Compile `function` on first call, free of the GIL, and cache it on disk.

    numba's own cache misses edits to callees, so the folder is named by a hash of the rules, of the modules in
    `uses` and of the function's own. `wait` says how long a first compile takes.
    """
    sources: list[Any] = [*uses, function]
    folder = kernel_folder(name, [Path(inspect.getfile(source)) for source in sources], numba.__version__)
    if not any(folder.rglob("*.nbc")):
        announce_compile(name, wait)
    numba.config.CACHE_DIR = str(folder)
    return cast(F, numba.njit(cache=True, nogil=True, **OPTIONS)(function))


silence(dice.remember)
share(RULES, inline=True)
