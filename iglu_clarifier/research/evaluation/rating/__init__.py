"""Blind rating of questions by people: the sheet goes out, and the scores come back."""

from iglu_clarifier.research.evaluation.rating.scores import rating_tables
from iglu_clarifier.research.evaluation.rating.sheet import check_sheet_folder, write_rating_sheet

__all__ = ["check_sheet_folder", "rating_tables", "write_rating_sheet"]
