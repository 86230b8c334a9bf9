"""tabhand in a harness.

`Evaluator` needs nothing else. The modules `inspect_ai`, `gymnasium` and `ray` here need the extras
`tabhand[inspect]`, `tabhand[gymnasium]` and `tabhand[ray]`.
"""

from tabhand.harness._evaluator import Evaluator as Evaluator
