"""Whole numbers as a file may hold them."""

from typing import Annotated

from msgspec import Meta

Count = Annotated[int, Meta(ge=0, le=10**15)]
Positive = Annotated[int, Meta(gt=0, le=10**15)]
Offset = Annotated[int, Meta(ge=-(10**15), le=10**15)]
