"""Matching a call's arguments to the parameters of the code's own function."""

from bioaudit_env.capture.flow import access, library
from bioaudit_env.capture.flow.machine import Machine
from bioaudit_env.capture.flow.values import (
    Arguments,
    Closure,
    Deferred,
    Key,
    Scope,
    Value,
    container,
    join,
)
from bioaudit_env.capture.syntax import tree


def bind_parameters(m: Machine, closure: Closure, arguments: Arguments) -> Scope:
    scope = Scope(closure.scope)
    parameters = closure.function.parameters
    named = library.match_names(m, [p.name for p in parameters], arguments.named)
    given = {p.name: named.pop(p.name) for p in parameters if p.name in named and not p.gathers}
    waiting = arguments.positional[::-1]
    for parameter in parameters:
        name = parameter.name
        if parameter.gathers:
            value = _gathered(parameter, waiting, named, arguments.open)
        elif name in given or waiting:
            value = access.named(m, name, given.get(name) or waiting.pop())
        elif parameter.default is None:
            value = access.named(m, name, Value())
        else:
            promise = Value(code=Deferred(parameter.default, scope, closure.source), kind="promise")
            value = closure.defaults.get(name, promise)
            value = join([value, Value()]) if arguments.open and value.known else value
        scope.names[name] = value
    return scope


def _gathered(
    parameter: tree.Parameter, waiting: list[Value], named: dict[str, Value], is_open: bool
) -> Value:
    entries: dict[Key, Value] = {}
    if parameter.gathers != "named":
        entries.update(enumerate(reversed(waiting)))
        waiting.clear()
    if parameter.gathers != "positional":
        entries.update(named.items())
    result = container(entries, "mapping" if parameter.gathers == "named" else "")
    result.rest = Value() if is_open else result.rest
    return result
