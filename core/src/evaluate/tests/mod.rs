//! The evaluator on small runs, with scripted judges.
