"""Chooses the more plausible of two causes, or of two effects."""

from whybase.choice.choosing import Choice, FeatureResult, choose
from whybase.choice.pair_evidence import Quote, quotes
from whybase.choice.scores import Pair

__all__ = ["Choice", "FeatureResult", "Pair", "Quote", "choose", "quotes"]
