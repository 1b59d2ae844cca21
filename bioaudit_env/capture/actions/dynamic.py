"""Code that makes, finds or runs other code. What is not known is marked, never guessed."""

import re

from bioaudit_env.capture.actions.containers import at
from bioaudit_env.capture.flow import access, evidence, storing
from bioaudit_env.capture.flow.machine import Action, Leave, Machine
from bioaudit_env.capture.flow.values import (
    DYNAMIC,
    Arguments,
    Deferred,
    Partial,
    Scope,
    Value,
    container,
    join,
    truth,
)
from bioaudit_env.capture.syntax import documents, tree
from bioaudit_env.capture.syntax.magics import split_options
from bioaudit_env.capture.syntax.r import NO_R_PARSER
from bioaudit_env.errors import BioAuditError

_UNKNOWN_CODE = "code is run that is not in the source"
_PYTHON_MAGICS = frozenset({"time", "timeit", "prun", "capture", "memit", "px"})
_SHELL_MAGICS = frozenset({"bash", "sh", "system", "sx", "sc"})
_LOADING_MAGICS = frozenset({"run", "load", "rerun", "macro", "edit", "recall", "loadpy"})
_FOREIGN_MAGICS = frozenset({"script", "python", "python2", "python3", "pypy", "perl", "cython"})


def run_text(
    m: Machine, text: str, language: tree.Language, scope: Scope | None = None, below: int = 0
) -> Value:
    """Follow code held in a string, which starts `below` lines under the current one."""
    m.steps -= len(text) // 4 + 20
    try:
        program = documents.parse(text, language)
    except BioAuditError:
        return m.cannot_read(NO_R_PARSER)
    source = tree.Source(language, text.split("\n"), m.source.cell, m.site().line + below)
    with m.raised("doubt", int(program.damaged)):
        scope = scope or m.memory.scopes[language]
        return m.run_in(tree.Block(program.statements), scope, source)


def _evaluate(m: Machine, arguments: Arguments) -> Value:
    code = arguments.first()
    if isinstance(code.code, Deferred):
        return m.run_in(code.code.node, m.scope, code.code.source)
    if code.text is None:
        return m.cannot_read(_UNKNOWN_CODE, tampers=True)
    if m.in_r and "parsed" not in code.tags:
        return code
    if len(arguments.values()) > 1 and at(arguments, 1).kind != "namespace":
        m.cannot_read("code is run in a namespace of its own")
        return m.maybe(lambda: run_text(m, code.text or "", m.source.language, Scope(m.scope)))
    return run_text(m, code.text, m.source.language, m.scope)


def _parse(m: Machine, arguments: Arguments) -> Value:
    text = arguments.named.get("text", arguments.first()).text
    return Value() if text is None else Value(text, tags=frozenset({"parsed"}))


def _run_as(language: tree.Language) -> Action:
    def act(m: Machine, arguments: Arguments) -> Value:
        if (text := arguments.first().text) is None:
            return m.cannot_read(_UNKNOWN_CODE, tampers=True)
        return run_text(m, text, language)

    return act


def _magic(m: Machine, arguments: Arguments) -> Value | None:
    name, line, body = (at(arguments, position).text for position in (1, 2, 3))
    if name is None or line is None or (body is None and len(arguments.positional) > 3):
        return m.cannot_read(_UNKNOWN_CODE, tampers=True)
    if name == "R":
        return _r_magic(m, line, body)
    if name in _PYTHON_MAGICS:
        scope = Scope(m.scope) if name == "timeit" else m.scope
        code = split_options(line)[1] if body is None else body
        return run_text(m, code, "python", scope, below=int(body is not None))
    if name in _SHELL_MAGICS:
        return _shell(m, Arguments([Value(f"{line}\n{body or ''}")]))
    if name in ("writefile", "file"):
        return _write(m, Arguments([Value(line.strip()), Value("w")])) or Value()
    if name in _LOADING_MAGICS or name in _FOREIGN_MAGICS:
        return m.cannot_read(_UNKNOWN_CODE, tampers=name in _LOADING_MAGICS)
    return Value()


def _r_magic(m: Machine, line: str, body: str | None) -> Value:
    options, code = split_options(line)
    python, r = m.memory.scopes["python"], m.memory.scopes["r"]

    def hand_over(flag: str, giver: Scope, taker: Scope) -> None:
        for name in (n for given, names in options if given == flag for n in names.split(",")):
            if name in giver.names:
                value = giver.names[name].copy()
                value.path = ""
                m.bind(taker, name, value)

    hand_over("i", python, r)
    result = run_text(m, code, "r") if body is None else run_text(m, body, "r", below=1)
    hand_over("o", r, python)
    return result


def _shell(m: Machine, arguments: Arguments) -> Value:
    """Commands that only install, fetch or move files hide no analysis."""
    given = [part for value in arguments.positional[:2] for part in value.items or [value]]
    words = [part.text for part in given]
    if words and words[0] is None and given[0].path == "sys.executable":
        words[0] = "python"
    text = " ".join(word or "?" for word in words)
    commands = [c.strip() for c in re.split(r"[\n;|&`]+|\$\(", text)]
    plain = all(not c or m.signatures.matches("plain_command", c) for c in commands)
    if not words or not plain or (">" in text and m.signatures.matches("script_file", text)):
        m.cannot_read("a shell command may run code that is not in the source")
    return Value()


def _write(m: Machine, arguments: Arguments) -> Value | None:
    texts = [value.text for value in arguments.values() if value.text]
    if any(m.signatures.matches("script_file", text) for text in texts[:2]):
        m.cannot_read("the code opens a file of code")
    return None


def _get_attribute(m: Machine, arguments: Arguments) -> Value:
    owner, name = arguments.first(), at(arguments, 1)
    names = [option.text for option in name.options or (name,)]
    if None not in names:
        with m.raised("doubt", int(len(arguments.values()) > 2)):
            return join([access.member(m, owner, str(text)) for text in names])
    if owner.path and not owner.kind:
        return Value(path=DYNAMIC)
    return Value(kind="opaque", tags=owner.tags)


def _set_attribute(m: Machine, arguments: Arguments) -> Value:
    owner, name = arguments.first(), at(arguments, 1).text
    if name is not None:
        storing.set_member(m, owner, name, at(arguments, 2))
    elif owner.path or owner.entries is not None:
        m.cannot_read("names are rebound while the code runs", tampers=True)
    return Value(None)


def _import(m: Machine, arguments: Arguments) -> Value:
    return access.library(m, arguments.first().text or DYNAMIC)


def _import_root(m: Machine, arguments: Arguments) -> Value:
    path = arguments.first().text or DYNAMIC
    return access.library(m, path if len(arguments.values()) > 1 else path.partition(".")[0])


def _attach(m: Machine, arguments: Arguments) -> Value:
    names = [value.text for value in arguments.positional if value.text]
    m.memory.seen.update(names)
    return Value(True) if m.in_r else Value(path=f"{names[0] if names else ''}::")


def _get(m: Machine, arguments: Arguments) -> Value:
    name = arguments.first()
    names = [option.text for option in name.options or (name,)]
    if None in names:
        return Value(path=DYNAMIC, tags=name.tags)
    return join([access.look_up(m, str(text)) for text in names])


def _get_exported(m: Machine, arguments: Arguments) -> Value:
    found = [f"::{value.text}" for value in arguments.values()]
    known = [path for path in found if path in m.signatures.by_bare_name]
    plain = all(value.text for value in arguments.values())
    return Value(path=known[0] if known else "::unknown" if plain else DYNAMIC)


def _assign(m: Machine, arguments: Arguments) -> Value:
    name, value = at(arguments, 0, "x").text, at(arguments, 1, "value")
    if name is not None:
        storing.set_name(m, name, value, outer=len(arguments.values()) > 2)
    elif value.code:
        m.cannot_read("names are rebound while the code runs", tampers=True)
    else:
        storing.set_name(m, "<assigned>", value)
    return value


def _namespace(m: Machine, arguments: Arguments) -> Value:
    owner = arguments.first()
    return (
        Value(kind="namespace", path=owner.path)
        if owner.path or not arguments.values()
        else Value()
    )


def _super(m: Machine, arguments: Arguments) -> Value:
    base, instance = (access.look_up(m, name) for name in ("<base>", "self"))
    methods = {
        name: Value(code=Partial(method, Arguments([instance])))
        for name, method in (base.entries or {}).items()
    }
    return Value(entries=dict(methods.items()), kind="instance", path=base.path)


def _getter(m: Machine, arguments: Arguments) -> Value:
    names = [value.text for value in arguments.positional[:1]]
    body: tree.Node = tree.Name("it")
    if not names or names[0] is None:
        return Value(path=DYNAMIC)
    for name in names[0].split(".")[:20]:
        body = tree.Member(body, name)
    return m.run(tree.Function((tree.Parameter("it"),), body))


def _add_option(m: Machine, arguments: Arguments) -> Value:
    """A command-line option. Its default is what the script does as written."""
    flags = [part.text for value in arguments.positional for part in value.items or [value]]
    name = arguments.named.get("dest", Value()).text or max(
        filter(None, flags), key=len, default=""
    )
    name = name.lstrip("-")
    value = arguments.named.get("default", Value())
    for spelling in {name, name.replace("-", "_")}:
        m.memory.options[spelling] = value if value.const is not None else Value()
    return Value()


def _parse_options(m: Machine, arguments: Arguments) -> Value:
    if len(arguments.values()) > 1 and at(arguments, 1, "args").items != []:
        return Value()
    return container(dict(m.memory.options), "instance")


def _fields(m: Machine, arguments: Arguments) -> Value:
    return container(dict(arguments.named.items()), "instance")


def _exit(m: Machine, arguments: Arguments) -> Value:
    """Exiting with an error fails the cell, as raising one does."""
    status = arguments.first()
    raise Leave("raise" if truth(status) or status.role == "message" else "exit")


def _with_data(m: Machine, arguments: Arguments) -> Value:
    result = at(arguments, 1, "expr").copy()
    if "drawn" in result.tags:
        evidence.set_aside(m, arguments.first())
    result.absorb(arguments.first())
    return result


def _model(m: Machine, arguments: Arguments) -> Value:
    """`as.formula` of text."""
    first = arguments.first()
    if first.text is not None:
        return run_text(m, first.text if "~" in first.text else f"~{first.text}", "r", m.scope)
    if terms := tree.formula_terms(first.sketch.rpartition("~")[2]):
        return m.run(tree.Formula(terms, None, tree.NOTHING))
    if first.kind == "formula":
        return first
    if first.items and all(part.text for part in first.items):
        return run_text(m, "~" + "+".join(f"`{part.text}`" for part in first.items), "r", m.scope)
    return Value(tags=first.tags)


ACTIONS: dict[str, Action] = {
    "evaluate": _evaluate,
    "parse": _parse,
    "run_r": _run_as("r"),
    "run_python": _run_as("python"),
    "load_code": lambda m, _: m.cannot_read(_UNKNOWN_CODE, tampers=True),
    "tamper": lambda m, _: m.cannot_read("a library is mocked or patched", tampers=True),
    "magic": _magic,
    "ipython": lambda m, _: Value(path="IPython.InteractiveShell", kind="object"),
    "shell": _shell,
    "shell_method": lambda m, arguments: _shell(m, Arguments(arguments.positional[1:])),
    "write": _write,
    "get_attribute": _get_attribute,
    "set_attribute": _set_attribute,
    "getter": _getter,
    "import": _import,
    "import_root": _import_root,
    "attach": _attach,
    "get_variable": _get,
    "get_exported": _get_exported,
    "assign": _assign,
    "namespace": _namespace,
    "dynamic": lambda m, _: Value(path=DYNAMIC),
    "super": _super,
    "add_option": _add_option,
    "parse_options": _parse_options,
    "fields": _fields,
    "exit": _exit,
    "with_data": _with_data,
    "model": _model,
}
