import pytest

from tests.helpers import check, said, worked_lists


@pytest.mark.parametrize("case", list(worked_lists()), ids=lambda case: f"{case['game']}: {case['title']}")
def test_worked_list(case):
    report = check(case["list"])
    assert report.verdict == case["verdict"]
    assert sorted({p.rule for p in report.problems}) == case.get("breaks", [])
    if "total" in case:
        assert report.total == case["total"]
    told = said(report.notices if case["verdict"] == "unverified" else report.problems).lower()
    for word in case.get("mentions", []):
        assert word.lower() in told
