"""Writes a knowledge base."""

from whybase.ingest.build import BuildSummary, build
from whybase.ingest.categories.aliases import AliasSummary, alias, import_aliases, unalias
from whybase.ingest.categories.groups import GroupSummary, group, import_categories, ungroup
from whybase.ingest.check import CheckSummary, check
from whybase.ingest.learning.link_evaluation import LinkEvaluation, LinkMistake, evaluate_links
from whybase.ingest.learning.link_metrics import LinkScore
from whybase.ingest.lexicons import import_lexicon
from whybase.ingest.merge import merge
from whybase.ingest.models import PretrainedModel, fetch_model, list_models
from whybase.ingest.packing.pack import Budget, PackSummary, pack
from whybase.ingest.remove import remove
from whybase.ingest.sources.single_document import read_document
from whybase.ingest.upgrade import UpgradeSummary, upgrade
from whybase.ingest.workers.progress import Progress
from whybase.ingest.write_sql import write_sql

__all__ = [
    "AliasSummary",
    "Budget",
    "BuildSummary",
    "CheckSummary",
    "GroupSummary",
    "LinkEvaluation",
    "LinkMistake",
    "LinkScore",
    "PackSummary",
    "PretrainedModel",
    "Progress",
    "UpgradeSummary",
    "alias",
    "build",
    "check",
    "evaluate_links",
    "fetch_model",
    "group",
    "import_aliases",
    "import_categories",
    "import_lexicon",
    "list_models",
    "merge",
    "pack",
    "read_document",
    "remove",
    "unalias",
    "ungroup",
    "upgrade",
    "write_sql",
]
