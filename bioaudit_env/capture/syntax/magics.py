"""IPython's magics and shell lines, rewritten as the calls that IPython makes of them."""

import re
import textwrap

_MAGIC = re.compile(
    r"([ \t]*)(?:([\w.]+(?:[ \t]*,[ \t]*[\w.]+)*)[ \t]*=[ \t]*)?(!!?|%%?(?=\w))(.*)"
)
_HELP = re.compile(r"([ \t]*)(?:\?\??[\w.*]+|[\w.*]+\?\??)[ \t]*")
_BARE_MAGIC = re.compile(r"(?:pip|conda|cd|ls|mkdir|matplotlib|load_ext)[ \t]+[^=(\s]")
_TOKEN = re.compile(r"""\\.|\"\"\"|'''|["'#()\[\]{}]""")
_OPTION = re.compile(r"[ \t]*(?:-([iowhurnbfdp])[ \t]*(?<=[ \t])([^\s]+)|--?[\w=-]+)(?=\s|$)")


def without_magics(text: str) -> str:
    """Plain Python for a cell, with every line where it was."""
    lines = textwrap.dedent(text).split("\n")
    depth, quote, continued = 0, "", False
    for number, line in enumerate(lines):
        if not (depth or quote or continued):
            if not any(earlier.strip() for earlier in _cell_magic_lead(lines, number)):
                return "\n" * number + _cell_magic(line, lines[number + 1 :])
            if (rewritten := _line_magic(lines, number)) is not None:
                lines[number] = rewritten
                continue
        depth, quote = _scan(line, depth, quote)
        continued = line.endswith("\\")
    return "\n".join(lines)


def split_options(text: str) -> tuple[list[tuple[str, str]], str]:
    """A magic's leading options, such as `-i counts`, and the code after them."""
    options, position = [], 0
    while found := _OPTION.match(text, position):
        options.append((found[1] or "", found[2] or ""))
        position = found.end()
    return options, text[position:].strip()


def _cell_magic_lead(lines: list[str], number: int) -> list[str]:
    """What stands before a cell magic. Only blank lines and comments may."""
    if not lines[number].lstrip().startswith("%%") or number > 50:
        return ["code"]
    return [line for line in lines[:number] if not line.lstrip().startswith("#")]


def _cell_magic(line: str, body: list[str]) -> str:
    name, _, rest = line.strip().removeprefix("%%").partition(" ")
    code = "\n".join(body)
    return f"get_ipython().run_cell_magic({name!r}, {rest!r}, {code!r})"


def _line_magic(lines: list[str], number: int) -> str | None:
    line = lines[number]
    if asked := _HELP.fullmatch(line):
        return f"{asked[1]}pass"
    found = _MAGIC.fullmatch(f"%{line}" if _BARE_MAGIC.match(line) else line)
    if not found:
        return None
    indent, target, sign, rest = found.groups()
    parts = [rest]
    while parts[-1].endswith("\\") and number + 1 < len(lines):
        number += 1
        parts[-1:] = parts[-1][:-1], lines[number]
        lines[number] = ""
    rest = " ".join(parts)
    name, _, argument = rest.partition(" ")
    run = f"system({rest!r})" if "!" in sign else f"run_line_magic({name!r}, {argument!r})"
    return f"{indent}{f'{target} = ' if target else ''}get_ipython().{run}"


def _scan(line: str, depth: int, quote: str) -> tuple[int, str]:
    """Follow brackets and strings through a line: a `%` inside either starts no magic."""
    for token in _TOKEN.findall(line):
        if quote:
            quote = "" if token.startswith(quote) else quote
        elif token == "#":
            break
        elif token[0] in "\"'":
            quote = token
        elif token in "([{":
            depth += 1
        elif token in ")]}":
            depth = max(depth - 1, 0)
    return depth, quote if len(quote) == 3 or line.endswith("\\") else ""
