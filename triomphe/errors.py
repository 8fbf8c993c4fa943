"""What a table or a server raises when it says no."""


class Refused(Exception):
    """`code` is one of the API's, such as `must_follow_suit`. `detail` is for people."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"
