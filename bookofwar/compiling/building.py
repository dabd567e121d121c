"""Builds one kernel, in a process of its own: `python -m bookofwar.compiling.building RECIPE`.

Only the functions that have changed are translated, on all cores. LLVM then optimises the kernel as a whole.
"""

import functools
import gc
import json
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path

import llvmlite.binding as llvm
from filelock import FileLock, Timeout

from bookofwar.compiling import cache
from bookofwar.compiling.kernel import CompileError, Recipe
from bookofwar.compiling.loader import ENTRY, processor, this_machine
from bookofwar.compiling.reading import Function, place, read
from bookofwar.stats import all_cores

_FUNCTIONS_FOR_A_WORKER = 40  # fewer would not repay its start
_MOST_WORKERS = 6
_FAULTS_SHOWN = 8
_COMPILER = ("building", "loader", "packing", "reading", "records", "translation")
_KEPT = {"*.bc": 6000, "*.o": 24, "*.kernel": 48, "*.lock": 48, "*.log": 8, "*.draft": 32}
_NOT_LOADED = ("numba_", "NRT_", "Py", "_Py")  # what numba's own runtime would supply


@functools.cache
def _compiler() -> str:
    sources = [(Path(__file__).parent / f"{name}.py").read_bytes() for name in _COMPILER]
    return cache.digest(sources, version("numba"), version("llvmlite"), processor(), sys.version)


@functools.cache
def _functions(recipe: str) -> dict[str, Function]:
    return read(Recipe(**json.loads(recipe)))


def _optimise(module: llvm.ModuleRef, level: int, vectorise: bool = False) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=level)
    tuning.loop_unrolling = tuning.slp_vectorization = False  # most loops are short
    tuning.loop_vectorization = vectorise
    builder = llvm.create_pass_builder(this_machine(), tuning)
    builder.getModulePassManager().run(module, builder)


def _translate(recipe: str, name: str, path: Path) -> str:
    """Returns what is wrong with the function, if anything."""
    gc.disable()
    os.environ["NUMBA_OPT"] = "0"
    from bookofwar.compiling import translation

    function = _functions(recipe)[name]
    try:
        module = llvm.parse_bitcode(translation.translate(function))
    except CompileError as error:
        return str(error)
    _optimise(module, 1)
    if needed := [each.name for each in module.functions if each.is_declaration and each.name.startswith(_NOT_LOADED)]:
        return f"{place(function.original)}: it allocates, prints or calls Python ({', '.join(needed)})"
    cache.write(path, module.as_bitcode())
    return ""


def translate_all(recipe: Recipe) -> dict[str, Path]:
    """The file of each function's bitcode."""
    text, folder = recipe.as_text(), cache.folder()
    paths = {name: folder / f"{cache.digest(each.key(), _compiler())}.bc" for name, each in _functions(text).items()}
    missing = {name: path for name, path in paths.items() if cache.read(path) is None}
    workers = min(len(missing) // _FUNCTIONS_FOR_A_WORKER, all_cores(), _MOST_WORKERS)
    work = functools.partial(_translate, text)
    if workers > 1:
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
            faults = list(pool.map(work, missing, missing.values(), chunksize=4))
    else:
        faults = list(map(work, missing, missing.values()))
    if any(faults):
        raise CompileError("\n\n".join(list(filter(None, faults))[:_FAULTS_SHOWN]))
    return paths


def _machine_code(recipe: Recipe, paths: dict[str, Path]) -> bytes:
    from bookofwar.compiling import translation

    functions = _functions(recipe.as_text())
    module = llvm.parse_bitcode(translation.doorway(next(iter(functions.values())).original))
    modules = [module, *(llvm.parse_bitcode(cache.read(path)) for path in paths.values())]
    while len(modules) > 1:  # in pairs, since each link takes as long as both modules are large
        modules[0].link_in(modules[1])
        modules = [*modules[2:], modules[0]]
    module = modules[0]
    translation.hide_all_but(module, ENTRY)
    for name in functions:
        if name.startswith(tuple(recipe.inline)):
            module.get_function(name).add_function_attribute("alwaysinline")
    for option in recipe.llvm_options:
        llvm.set_option("", option)
    _optimise(module, 3, recipe.vectorise)
    return bytes(this_machine().emit_object(module))


def build(recipe: Recipe) -> None:
    """An edit that changes no compiled function, such as one to a comment, finds its machine code ready."""
    target = recipe.path()
    try:
        lock = FileLock(target.with_suffix(".lock")).acquire(timeout=1)
    except Timeout:
        return
    with lock:
        if cache.read(target) is None:
            paths = translate_all(recipe)
            if recipe.path() != target:
                raise CompileError("the sources changed while they were being compiled")
            whole = cache.digest([path.name for path in paths.values()], recipe.tuning())
            built = target.with_name(f"{recipe.name}-{whole}.o")
            code = cache.read(built) or _machine_code(recipe, paths)
            cache.write(built, code)
            cache.write(target, code)
    cache.prune(target.parent, _KEPT)


if __name__ == "__main__":
    gc.disable()
    try:
        build(Recipe(**json.loads(sys.argv[1])))
    except CompileError as error:
        sys.exit(str(error))
