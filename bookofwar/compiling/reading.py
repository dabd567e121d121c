"""Finds all the functions that a kernel calls, and makes each stand alone, to be translated and cached by itself."""

import ast
import builtins
import functools
import hashlib
import inspect
import pkgutil
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from bookofwar.compiling.cache import digest
from bookofwar.compiling.kernel import CompileError, Recipe
from bookofwar.compiling.packing import offset
from bookofwar.compiling.records import Form, element_type, form_of, is_named_tuple, parts_of, record_type

_LOCAL = object()  # what an expression stands for when it is not a global


@dataclass
class Function:
    original: Any
    tree: ast.FunctionDef  # with numbers in place of constants and enums
    names: dict[str, Any] = field(default_factory=dict)  # its other globals: functions, tuples, arrays

    def key(self) -> str:
        """It changes with anything that the translation depends on, and with no callee's body."""
        used = {node.attr for node in ast.walk(self.tree) if isinstance(node, ast.Attribute)}
        names = {name: _describe(value, used) for name, value in self.names.items()}
        return digest(ast.dump(self.tree), _describe(self.original, used), names)


def symbol(function: Any) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def place(function: Any, line: int | None = None) -> str:
    return f"{function.__code__.co_filename}:{line or function.__code__.co_firstlineno}: in {function.__name__}"


@functools.cache
def annotations(callee: Any) -> tuple[dict[str, Any], Any]:
    """Those of the parameters and of the result. A named tuple counts as the function that makes it."""
    hints = get_type_hints(callee)
    if is_named_tuple(callee):
        return hints, callee
    names = inspect.signature(callee).parameters
    for name in (*names, "return"):
        if form_of(hints.get(name)) == Form.PYTHON and (name, hints.get(name)) != ("return", type(None)):
            raise CompileError(f"{place(callee)}: compiled code has no type for `{name}: {hints.get(name, '?')}`")
    return {name: hints[name] for name in names}, hints["return"]


def read(recipe: Recipe) -> dict[str, Function]:
    """By symbol, the entry first."""
    twins = {pkgutil.resolve_name(old): new and pkgutil.resolve_name(new) for old, new in recipe.twins.items()}
    found: dict[str, Function] = {}
    _definitions.cache_clear()  # reading rewrites them
    waiting = [pkgutil.resolve_name(recipe.entry)]
    while waiting:
        original = waiting.pop()
        if symbol(original) not in found:
            function = found[symbol(original)] = _Reader(original, twins).function
            waiting += filter(inspect.isfunction, function.names.values())
    return found


@functools.cache
def _definitions(file: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in ast.parse(Path(file).read_bytes()).body if isinstance(node, ast.FunctionDef)}


class _Reader(ast.NodeTransformer):
    def __init__(self, original: Any, twins: dict[Any, Any]) -> None:
        tree = _definitions(original.__code__.co_filename).get(original.__qualname__)
        if tree is None:
            raise CompileError(f"{place(original)}: only a function at the top of a module can be compiled")
        self._original, self._twins = original, twins
        self.function = Function(original, tree)
        tree.args = ast.arguments([], [ast.arg(name) for name in annotations(original)[0]], None, [], [], None, [])
        tree.returns, tree.decorator_list = None, []
        tree.body = [self.visit(line) for line in tree.body[bool(ast.get_docstring(tree)) :]] or [ast.Pass()]
        ast.fix_missing_locations(tree)

    def _value(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Name) and node.id not in self._original.__code__.co_varnames:
            return self._original.__globals__.get(node.id, getattr(builtins, node.id, _LOCAL))
        if isinstance(node, ast.Attribute):
            owner = self._value(node.value)
            if owner is not _LOCAL and not isinstance(owner, np.ndarray):
                return getattr(owner, node.attr, _LOCAL)
        return _LOCAL

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        value = self._value(node)
        if value is _LOCAL:
            return self.generic_visit(node)
        if inspect.isfunction(value):
            twin = self._twins.get(value, value)
            value = value if twin is self._original else twin  # a twin may call what it stands for
        value = plain(value)
        if isinstance(value, int | float):
            return ast.copy_location(ast.Constant(value), node)
        name = ast.unparse(node).replace(".", "__")
        self.function.names[name] = value
        return ast.copy_location(ast.Name(name, ast.Load()), node)

    visit_Attribute = visit_Name

    def visit_Call(self, node: ast.Call) -> ast.AST:
        callee = self._value(node.func)
        if inspect.isfunction(callee) and self._twins.get(callee, callee) is None:
            return ast.copy_location(ast.Tuple([self.visit(call) for call in self._calls_in(node)], ast.Load()), node)
        if isinstance(callee, type) and issubclass(callee, Enum):
            node.func = ast.copy_location(ast.Name("int", ast.Load()), node)
        return self.generic_visit(node)

    def _calls_in(self, silenced: ast.Call) -> list[ast.expr]:
        """The arguments of a silenced call that may roll dice or change something, and so must still be worked out."""
        kept: list[ast.expr] = []
        for argument in (*silenced.args, *(keyword.value for keyword in silenced.keywords)):
            argument = argument.value if isinstance(argument, ast.Starred) else argument
            calls = [node for node in ast.walk(argument) if isinstance(node, ast.Call)]
            if isinstance(argument, ast.Call) and isinstance(self._value(argument.func), type):
                kept += self._calls_in(argument)
            elif any(inspect.isfunction(self._value(call.func)) for call in calls):
                kept.append(argument)
        return kept


def plain(value: Any, hint: Any = None) -> Any:
    """A constant as compiled code has it: enums are whole numbers, and a named tuple's fields are as annotated."""
    if is_named_tuple(type(value)):
        return value._make(map(plain, value, get_type_hints(type(value)).values()))
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    if hint is float:
        return float(value)
    return value.value if isinstance(value, Enum) else value


def _describe(value: Any, used: set[str]) -> Any:
    if inspect.isfunction(value) or is_named_tuple(value):
        parameters, result = annotations(value)
        defaults = [plain(each.default) for each in inspect.signature(value).parameters.values()]
        return symbol(value), list(parameters), defaults, [_layout(h, used) for h in (*parameters.values(), result)]
    if isinstance(value, tuple):
        return type(value), getattr(value, "_fields", ()), [_describe(item, used) for item in value]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    return inspect.getsource(value) if hasattr(value, "__wrapped__") else repr(value)


def _layout(hint: Any, used: set[str]) -> Any:
    """Of records and bundles, only the fields that the function names. Then a new field leaves most keys alone."""
    form = form_of(hint)
    if form == Form.RECORD:
        fields: Any = record_type(hint).fields
        parts = [(name, part, *fields[name]) for name, part in parts_of(hint).items() if name in used]
        return hint, [
            (name, start, kind.shape, kind.itemsize, _layout(part, used)) for name, part, kind, start in parts
        ]
    if form == Form.BUNDLE:
        return hint, [(n, offset(hint, n), _layout(part, used)) for n, part in parts_of(hint).items() if n in used]
    if form == Form.TUPLE:
        return hint, [(name, _layout(part, used)) for name, part in parts_of(hint).items()]
    if form == Form.ARRAY and get_origin(hint) is not np.ndarray:
        return element_type(hint).itemsize, _layout(get_args(hint)[0], used)
    return hint
