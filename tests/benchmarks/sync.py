"""Time `sync` beside mu and notmuch, check that every message was stored, and print a table.

    python -m tests.benchmarks.sync [PART...] [--seeds 1 2 3] [--small N] [--large N] [--work DIR]

    race      first sync, no change and 20 new messages, in three formats, beside the peers
    large     ten years of mail: time for each message, memory, first rows, compaction, index size
    extremes  an mbox over 4 GB, a thread of 2,000 replies, and a 200 MB message
    people    the labelled conversations, a real mailing list, and a busy person's 90 days

Linux only. It needs ../shared, Debian's maildir-utils and notmuch, and 70 KB of disk for each
message of --large. Figures are wall time, as medians over the seeds. Exits 1 on a missed target.
"""

import argparse
import compileall
import json
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks import mailboxes
from tests.benchmarks.mailboxes import SHARED, generate, peers
from tests.benchmarks.measuring import Product, peer

NEW_MESSAGES = 20
MEMORY_MB = 600


class Table:
    def __init__(self):
        self.missed = False
        print("| Work | Measured | Target | Met |\n| --- | --- | --- | --- |", flush=True)

    def add(self, work, measured, target="", met=None):
        self.missed |= met is False
        verdict = {True: "yes", False: "no", None: ""}[met]
        print(f"| {work} | {measured} | {target} | {verdict} |", flush=True)

    def add_race(self, work, pairs, times):
        """`pairs` holds our timing and mu's for each seed."""
        ratios = [theirs.wall / ours.wall for ours, theirs in pairs]
        ours, theirs = (median(timing.wall for timing in side) for side in zip(*pairs, strict=True))
        cpu = median(theirs.cpu / ours.cpu for ours, theirs in pairs)
        measured = (
            f"{ours:.2f} s; mu {theirs:.2f} s; {median(ratios):.1f} times mu"
            f" ({min(ratios):.1f} to {max(ratios):.1f}; {cpu:.1f} by CPU time)"
        )
        self.add(work, measured, f"{times} times mu", median(ratios) >= times)


def race(table, work, options):
    pairs, others = defaultdict(list), defaultdict(list)
    for seed in options.seeds:
        folder, count = work / str(seed), options.small
        stores = {kind: folder / kind for kind in ("thunderbird", "apple", "maildir")}
        for kind, store in stores.items():
            generate(store, kind, count, seed)
        others["Reading and hashing the bytes"].append(peers.read_and_hash(stores["thunderbird"]))
        if seed == options.seeds[0]:
            notmuch = peer("notmuch", stores["maildir"], folder / "notmuch")
            others["notmuch, first import"].append(notmuch().wall)
        mu = peer("mu", stores["maildir"], folder / "mu")
        ours = {kind: Product(folder / f"{kind}-home", store) for kind, store in stores.items()}
        for step in ("First sync", "Nothing changed", f"{NEW_MESSAGES} new messages"):
            if step.endswith("messages"):
                count += NEW_MESSAGES
                for kind, store in stores.items():
                    generate(store, kind, NEW_MESSAGES, seed + 1000, "--append")
            theirs = mu()
            for kind, product in ours.items():
                pairs[step, kind].append((product.sync(), theirs))
                product.check(count)
        shutil.rmtree(folder)
    for (step, kind), timings in pairs.items():
        times = 1 if step != "First sync" else 3 if kind == "thunderbird" else 2
        table.add_race(f"{step}, {options.small:,} as {kind}", timings, times)
    for name, seconds in others.items():
        table.add(name, f"{median(seconds):.2f} s")


def large(table, work, options):
    firsts, laters = {}, {}
    for count in (options.small, options.large):
        store = work / str(count)
        size = generate(store, "thunderbird", count, options.seeds[0])["bytes"]
        product = Product(work / f"home-{count}", store)
        firsts[count] = product.sync_in_window()
        product.check(count)
        timings = []
        for seed in range(1001, 1004):
            generate(store, "thunderbird", NEW_MESSAGES, seed, "--append")
            timings.append(product.sync_in_window().wall)
        laters[count] = median(timings)
    first, name = firsts[count], f"{count:,} messages, {size / 1e9:.1f} GB"
    growth = (first.wall / count) / (firsts[options.small].wall / options.small)
    measured = f"{first.wall:.0f} s; for each message {growth:.2f} times that at {options.small:,}"
    table.add(name, measured, "1.3 times", growth <= 1.3)
    memory = first.memory
    table.add(
        "Its memory, all processes", f"{memory:.0f} MB", f"{MEMORY_MB} MB", memory < MEMORY_MB
    )
    share = first.first_rows / first.wall
    table.add("Its first rows", f"{first.first_rows:.1f} s, {share:.0%}", "10%", share <= 0.1)
    growth = laters[count] / laters[options.small]
    measured = f"{laters[count]:.2f} s; {growth:.1f} times that at {options.small:,}"
    table.add(f"{NEW_MESSAGES} new messages there, in the window", measured, "2 times", growth <= 2)
    share = (product.home / "index.db").stat().st_size / size
    table.add("index.db", f"{share:.1%} of the store", "10%", share < 0.1)

    mailboxes.compact_largest(store)
    after = product.sync_in_window()
    again = sum(s.tally.read for s in after.receipt.stages if s.stage in ("import", "ledger"))
    measured = f"{after.wall:.1f} s; {again} messages decoded or judged again"
    table.add("After a compaction of the largest folder", measured, "none", not again)
    product.check(count + 3 * NEW_MESSAGES)


def extremes(table, work, options):
    for name, write, size in (
        ("One mbox of {:,} MB", mailboxes.write_long_mbox, options.mbox_mb),
        ("A thread of {:,} replies", mailboxes.write_long_thread, options.replies),
        ("A message of {:,} MB", mailboxes.write_large_message, options.message_mb),
    ):
        timings = []
        for part in (size // 4, size):
            with tempfile.TemporaryDirectory(dir=work) as folder:
                count, threads = write(Path(folder, "store"), part)
                product = Product(Path(folder, "home"), Path(folder, "store"))
                timings.append(product.sync())
                product.check(count, threads, findable=mailboxes.LAST_WORD)
        quarter, whole = timings
        growth = whole.wall / quarter.wall
        measured = f"{whole.wall:.1f} s, {growth:.1f} times a quarter of it; {whole.memory:.0f} MB"
        met = growth < 6 and whole.memory < MEMORY_MB
        table.add(name.format(size), measured, f"linear; {MEMORY_MB} MB", met)


def people(table, work, options):
    lines = (SHARED / "corpus/conversations/enron-dev.jsonl").read_text("utf-8").splitlines()
    conversations = [json.loads(line) for line in lines]
    stores = {
        "The labelled conversations": mailboxes.write_conversations(
            work / "labelled", conversations
        ),
        "The real list": mailboxes.write_list(work / "list"),
        "A busy person's 90 days": mailboxes.write_busy_days(
            work / "busy", options.small, options.seeds[0]
        ),
    }
    for name, (store, count, dates) in stores.items():
        since = ("--since", f"{min(dates):%F}")
        product = Product(store.with_suffix(".home"), store, max(dates))
        ours = product.sync(*since)
        product.check(count)
        maildir = mailboxes.as_maildir(store, store.with_suffix(".maildir"))
        theirs = peer("mu", maildir, store.with_suffix(".mu"))()
        measured = f"{ours.wall:.1f} s, {ours.memory:.0f} MB; mu {theirs.wall:.1f} s"
        table.add(f"{name}: {count:,} messages, all in the look-back", measured)


def main():
    parts = {part.__name__: part for part in (race, large, extremes, people)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", choices=parts)
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=169_000)
    parser.add_argument("--mbox-mb", type=int, default=4400)
    parser.add_argument("--replies", type=int, default=2000)
    parser.add_argument("--message-mb", type=int, default=200)
    parser.add_argument("--work", type=Path, help="where to make the temporary stores")
    options = parser.parse_args()
    # An installed app has its bytecode, and a checkout may not.
    for package in ("app", "locators", "parsers", "resources", "ui"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    table = Table()
    for name in options.parts or parts:
        with tempfile.TemporaryDirectory(prefix="sync-benchmark-", dir=options.work) as work:
            parts[name](table, Path(work), options)
    return int(table.missed)


if __name__ == "__main__":
    sys.exit(main())
