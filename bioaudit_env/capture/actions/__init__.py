"""What the languages' own functions do. A signature picks one with `acts`."""

from bioaudit_env.capture.actions import callbacks, containers, dynamic, numbers, tables
from bioaudit_env.capture.flow.machine import Action

ACTIONS: dict[str, Action] = {
    **callbacks.ACTIONS,
    **containers.ACTIONS,
    **dynamic.ACTIONS,
    **numbers.ACTIONS,
    **tables.ACTIONS,
}
