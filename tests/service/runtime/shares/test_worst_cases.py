from benchmarks.fairness.worst_cases import WORST_CASES, endpoints, without_a_worst_case


def test_every_operation_has_its_worst_case_in_the_fairness_benchmark():
    assert without_a_worst_case() == [], "add them to benchmarks/fairness/worst_cases.py"
    assert WORST_CASES.keys() <= endpoints().keys()
