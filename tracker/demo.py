"""This module builds the sample campaign by playing its script."""

from itertools import count

from tracker.campaign import Campaign
from tracker.language.parsing import parse_line
from tracker.rules.text.refusal import Refused
from tracker.store.file import SUFFIX
from tracker.store.folders import data_folder

NAME = "The Ashen Road"
_SEED = 7


def start_demo(script: str) -> Campaign:
    """Create and open a new copy of the sample campaign.

    Each copy gets its own folder, since the GM may have gone on playing an earlier one.
    """
    folders = (data_folder() / "demos" / str(number) for number in count(1))
    folder = next(each for each in folders if not each.exists())
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise Refused(f"The demo cannot be put in {folder}: {error.strerror}.") from None
    campaign = Campaign(folder / f"{NAME}{SUFFIX}", create=True)
    with campaign.all_or_nothing(_SEED):
        for line in script.splitlines():
            if line.strip() and not line.startswith("#"):
                campaign.do(parse_line(campaign.world, line))
    return campaign
