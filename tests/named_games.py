"""Well-known games, as a student would write them."""


def wythoff(state):
    a, b = state
    for k in range(1, a + 1):
        yield a - k, b
    for k in range(1, b + 1):
        yield a, b - k
    for k in range(1, min(a, b) + 1):
        yield a - k, b - k


def lasker(n):
    return [(k,) for k in range(n)] + [(k, n - k) for k in range(1, n // 2 + 1)]


def chomp(rows):
    for row, length in enumerate(rows):
        for column in range(row == 0, length):
            yield rows[:row] + tuple(min(n, column) for n in rows[row:])


def fibonacci_nim(state):
    pile, most = state
    return [(pile - k, 2 * k) for k in range(1, min(pile, most) + 1)]


def countdown(n):
    return [n - 1] if n else []
