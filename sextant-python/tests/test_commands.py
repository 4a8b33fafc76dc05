"""The commands, against plain loops."""

import random

import sextant


def edits(a, b):
    row = range(len(b) + 1)
    for i, x in enumerate(a):
        above, row = row, [i + 1]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def test_join_finds_the_pairs_of_a_plain_loop():
    rng = random.Random(1)
    words = ["".join(rng.choices("abé😀", k=rng.randint(1, 6))) for _ in range(200)]
    left, right = words[:80], words[80:]
    found = sextant.join(left, right, radius=1).to_pylist()
    assert {(row["left_id"], row["right_id"]) for row in found} == {
        (i, j) for i, a in enumerate(left) for j, b in enumerate(right) if edits(a, b) <= 1
    }
