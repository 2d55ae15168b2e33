import random
from contextlib import suppress

import pytest

from parsers.mork import Mork, MorkError
from parsers.msf import Summary
from tests.stores import mork_cells

START = b'// <!-- <mdb:mork:z v="1.4"/> -->\n< <(a=c)> // (f=iso-8859-1)\n (80=mail)(81=subject)>\n'


def subjects(log):
    mork = Mork(START + log)
    return {key[1]: mork.cells(key, b"subject")[0] for key in mork.members(b"mail", 1)}


def test_values_by_reference_and_with_escapes():
    log = b"<(90\n =a\\)b\\\\c\\$ $C3$A9\\\nd)>{1:^80 {(k^96:c)(s=9)} [1(^81^90)] [2(^81=x]y//z)]}"
    assert subjects(log) == {1: "a)b\\c$ éd".encode(), 2: b"x]y//z"}


def test_rows_of_another_scope_do_not_overwrite_messages():
    log = b"{1:^80 [1(^81=kept)]} [1:m(^81=thread)] {1:^99 [1(^81=other)]} {2:^80 {(s=9)1:m } -1 }"
    assert subjects(log) == {1: b"kept"}


def test_of_duplicate_cells_the_last_counts():
    assert subjects(b"{1:^80 [1(^81=old)(^81=new)]}") == {1: b"new"}


def test_a_position_is_not_a_row():
    assert subjects(b"{1:^80 [1(^81=a)] ! 5 }") == {1: b"a"}


@pytest.mark.parametrize("ending", [b"", b"@$$}~~}@", b"@$$}~abort~2}@", b"[2:^80(^81=half"])
def test_a_group_that_never_committed_is_ignored(ending):
    assert subjects(b"{1:^80 [1(^81=a)]}\n@$${2{@\n{1:^80 -1}\n" + ending) == {1: b"a"}


@pytest.mark.parametrize("log", [b"{1:^80 [1(^81=a", b"{1:^80 [1(^81=a)]", b"{1:^80 \0\0\0 }"])
def test_damage_is_reported(log):
    with pytest.raises(MorkError):
        subjects(log)


def random_log(rng):
    """A log, and what it says after each of its groups."""
    log, rows, members, states = b"", {}, set(), [{}]
    for group in range(25):
        number, text = rng.randrange(1, 7), "".join(rng.choices("ab )\\$é]@{", k=5))
        cells = mork_cells({"^81": text})
        match rng.choice(["add", "add", "update", "cut", "empty"]):
            case "add":
                step = b"{1:^80 {(k^96:c)} [-%X%b]}" % (number, cells)
                members.add(number)
                rows[number] = text.encode()
            case "update":
                step, rows[number] = b"[%X:^80%b]" % (number, cells), text.encode()
            case "cut":
                step = b"{1:^80 -\n %X }" % number
                members.discard(number)
            case _:
                step, members = b"{-1:^80 }", set()
        log += b"\n@$${%X{@\n%b\n@$$}%X}@\n" % (group, step, group)
        states.append({member: rows[member] for member in members})
    return log, states


@pytest.mark.parametrize("seed", range(20))
def test_a_log_cut_anywhere_gives_its_last_whole_group(seed):
    rng = random.Random(seed)
    log, states = random_log(rng)
    for end in [len(log), *rng.sample(range(len(log)), 20)]:
        committed = sum(b"@$$}%X}@" % group in log[:end] for group in range(25))
        assert subjects(log[:end]) == states[committed]


def test_a_damaged_index_raises_nothing_else(shared):
    (path,) = shared.glob("stores/thunderbird/before-compact/*/ImapMail/*.org/INBOX.msf")
    rng, read = random.Random(1), 0
    for _ in range(200):
        data = bytearray(path.read_bytes())
        data[rng.randrange(len(data))] = rng.choice(b"()[]{}<>^=-\\$@0F\0")
        with suppress(MorkError):
            summary = Summary(bytes(data))
            read += len([summary.headers(row) for row in summary.rows()])
    assert read > 100
