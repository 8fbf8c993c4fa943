from tests.formats.frozen import FORMATS, read
from tests.formats.interface import offered


def test_every_released_command_flag_function_and_class_is_still_there():
    released = {
        name for folder in FORMATS for name in read(folder / "names.txt.gz").decode().splitlines()
    }
    assert {"triomphe serve --port", "domain.game.decide(command)"} <= released
    assert sorted(released - offered()) == []
