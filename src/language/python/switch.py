# The switch, which mutant schemata start with. locate/trial.rs describes it.
import builtins as tw_builtins
import os as tw_os
import sys as tw_sys

tw_steps, tw_marks, *tw_pairs = map(int, tw_os.read(0, 256).split())
tw_choice = {tw_pairs[at]: tw_pairs[at + 1] for at in range(0, len(tw_pairs), 2)}
tw_variant = 0


def tw_pick(slot: int) -> int:
    global tw_steps, tw_marks, tw_variant
    tw_steps -= 1
    if tw_steps < 0:
        tw_sys.stdout.write("\3")
        tw_sys.stdout.flush()
        tw_os._exit(0)
    if tw_marks:
        tw_marks -= 1
        tw_sys.stdout.write(f"\1{slot}\2")
    tw_variant = tw_choice.get(slot, 0)
    return tw_variant


def tw_picked() -> int:
    return tw_variant


# For the program's other files.
vars(tw_builtins).update(tw_pick=tw_pick, tw_picked=tw_picked)
