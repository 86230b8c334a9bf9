"""Grading from a harness.

`Evaluator` needs nothing else. `tabhand.harness.inspect_ai` and `tabhand.harness.ray` need the
extras `tabhand[inspect]` and `tabhand[ray]`.
"""

from tabhand.harness._evaluator import Evaluator as Evaluator
