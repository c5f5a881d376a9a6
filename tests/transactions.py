"""How much each transaction does, which is what a pupil's move waits for on SQLite."""

from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection

from tests.writes import is_write


@dataclass
class Transaction:
    block: object
    statements: list = field(default_factory=list)
    rows: int = 0  # written


@contextmanager
def recorded():
    """Yields a list that fills. A write outside any transaction is one by itself."""
    found, depth = [], len(connection.atomic_blocks)  # a test's own transaction does not count

    def note(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        block = next(iter(connection.atomic_blocks[depth:]), None)
        if block or is_write(sql):
            if not (block and found and found[-1].block is block):
                found.append(Transaction(block))
            found[-1].statements.append(sql)
            found[-1].rows += max(0, context["cursor"].rowcount) if is_write(sql) else 0
        return result

    with connection.execute_wrapper(note):
        yield found


def most_queries(transactions):
    return max(len(each.statements) for each in transactions)
