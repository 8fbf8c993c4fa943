"""Has numba compile the whole fast search and keep it on disk, so that no test waits for that."""

from triomphe import Table

LAYOUT = {"type": "choose_contract", "contract": "trix"}


def main() -> None:
    """Between them, a deal of tricks and a deal of Trix call every entry point of the kernel."""
    print("Compiling the fast search")
    tricks, layout = Table("trumps", seed=1), Table("trix", seed=1)
    layout.act(layout.to_act[0], LAYOUT)
    for table in tricks, layout:
        for _ in range(24):
            seat = table.to_act[0]
            table.act(seat, table.house_bot(seat, "expert"))


if __name__ == "__main__":
    main()
