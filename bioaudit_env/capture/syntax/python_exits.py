"""How Python statements leave a block, and whether leaving fails the cell."""

import ast
from collections.abc import Sequence


def _called_name(node: ast.expr) -> str:
    function = node.func if isinstance(node, ast.Call) else node
    return function.id if isinstance(function, ast.Name) else ""


def may_leave(node: ast.stmt, *also: type[ast.stmt]) -> bool:
    return any(isinstance(part, (ast.Return, ast.Break, *also)) for part in ast.walk(node))


def only_raises(body: Sequence[ast.stmt]) -> bool:
    *before, last = body
    if any(may_leave(step, ast.Continue) for step in before):
        return False
    match last:
        case ast.Raise(error):
            return error is None or not exits_quietly(error)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("sys"), "exit"), [status])):
            return _is_error_status(status)
    return False


def exits_quietly(error: ast.expr) -> bool:
    status = error.args if isinstance(error, ast.Call) else []
    return _called_name(error) == "SystemExit" and not any(map(_is_error_status, status))


def _is_error_status(status: ast.expr) -> bool:
    return bool(status.value) if isinstance(status, ast.Constant) else type(status) is ast.JoinedStr
