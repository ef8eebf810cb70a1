"""What one stat block, actor or row has been found to say."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Use = Literal["read", "assumed", "unused"]
Span = tuple[int, int]


class Remark(NamedTuple):
    use: Use
    text: str
    field: str = ""


@dataclass
class ImportedSheet:
    system: str
    name: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    """Only those that the source itself gives."""
    role: str = ""
    """Where the source gives none."""
    count: int = 1
    remarks: list[Remark] = field(default_factory=list)
    text: str = ""
    """The source, where it is text."""
    marks: list[tuple[Span, Use]] = field(default_factory=list)

    def give(self, span: Span | None = None, /, **values: object) -> None:
        self.fields |= {name.replace("_", "-"): str(value) for name, value in values.items()}
        self.mark(span, "read")

    def assume(self, text: str, field: str = "", span: Span | None = None) -> None:
        self.remarks.append(Remark("assumed", text, field))
        self.mark(span, "assumed")

    def pass_over(self, text: str, span: Span | None = None) -> None:
        self.remarks.append(Remark("unused", text))
        self.mark(span, "unused")

    def mark(self, span: Span | None, use: Use) -> None:
        if span:
            self.marks.append((span, use))
